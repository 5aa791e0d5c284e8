import type { Scope } from "@/lib/company/command";
import { couldBeCharge } from "@/lib/findings/find-card-conflicts";
import { sql } from "@/lib/platform/database/database";
import { groupBy } from "@/lib/platform/group-by";
import { lockRequests, readRequests } from "@/lib/requests/read-requests";
import { recheckRequest } from "@/lib/requests/recheck-request";
import { isPaidFor, type RequestRecord, repaidLines } from "@/lib/requests/record";
import type { Line } from "@/lib/workflow/state";
import type { CardLine } from "./card-line";

/** A claim may be typed before the statement comes that shows the company paid. It is then reviewed again. */
export async function recheckClaimsFor(
  { actor, directory }: Scope,
  companyCharges: CardLine[],
): Promise<void> {
  if (companyCharges.length === 0) return;
  const unpaid = await sql<{ id: string }>(
    `SELECT id FROM request WHERE "requesterId" = $1 AND kind = 'claim' AND status IN ('pending', 'approved') AND "payoutId" IS NULL`,
    [actor.id],
  );
  const ids = new Set(companyCharges.map(({ id }) => id));
  const byAmount = groupBy(companyCharges, ({ amount }) => amount);
  const isCharged = (line: Line): boolean =>
    line.cardLineId
      ? ids.has(line.cardLineId)
      : (byAmount.get(line.claimed)?.some((row) => couldBeCharge(line, row)) ?? false);
  const asksForOne = (request: RequestRecord): boolean =>
    (request.status === "pending" || request.status === "approved") &&
    !isPaidFor(request) &&
    repaidLines(request).some((line) => line.amount > 0 && isCharged(line));

  const found = (await readRequests(unpaid.map(({ id }) => id))).filter(asksForOne);
  for (const request of (await lockRequests(found.map(({ id }) => id))).values()) {
    if (asksForOne(request))
      await recheckRequest(directory, request, request.lines, { type: "card_charge_found", actorId: null });
  }
}
