import type { Scope } from "@/lib/org/company/command";
import { groupBy } from "@/lib/platform/group-by";
import { recheckRequest } from "../commands/recheck-request";
import { couldBeCharge } from "../findings/find-card-conflicts";
import type { Line } from "../graph/state";
import type { CardLine } from "../model/card-line";
import { type RequestRecord, repaidLines } from "../model/record";
import { lockRequests, readRequests } from "../store/read-requests";
import { selectClaimsLike } from "./store";

/** A claim may be typed before the statement comes that shows the company paid. It is then reviewed again. */
export async function recheckClaimsFor(
  { actor, directory }: Scope,
  companyCharges: CardLine[],
): Promise<void> {
  if (companyCharges.length === 0) return;
  const ids = new Set(companyCharges.map(({ id }) => id));
  const byAmount = groupBy(companyCharges, ({ amount }) => amount);
  const candidates = await selectClaimsLike(actor.id, companyCharges);
  const isCharged = (line: Line): boolean =>
    ids.has(line.cardLineId ?? "") ||
    (byAmount.get(line.claimed) ?? []).some((row) => couldBeCharge(line, row));
  const asksForOne = (request: RequestRecord): boolean =>
    ["pending", "approved", "paid"].includes(request.status) &&
    repaidLines(request).some((line) => line.amount > 0 && isCharged(line));
  const found = (await readRequests(candidates.map(({ id }) => id))).filter(asksForOne);
  for (const request of (await lockRequests(found.map(({ id }) => id))).values()) {
    if (asksForOne(request))
      await recheckRequest(directory, request, { type: "card_charge_found", actorId: null, lineIds: [] });
  }
}
