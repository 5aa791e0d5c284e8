import { t } from "@/lib/language";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { everydayCommand } from "@/lib/org/company/command";
import { allow } from "@/lib/org/company/permissions";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { tooLate } from "../approvals/refusals";
import { repeatLocks } from "../findings/find-repeats";
import { selectClaimsWithReceipts } from "../findings/store";
import { receiptAdditionSchema } from "../model/input-schema";
import { MAX_RECEIPTS_A_LINE } from "../model/limits";
import { canAddReceipt } from "../model/permissions";
import { isLive } from "../model/record";
import { presentRequest } from "../queries/present-request";
import type { RequestView } from "../queries/view-schema";
import { readReceipts } from "../store/read-receipts";
import { lockRequest } from "../store/read-requests";
import { saveRequests } from "../store/save-requests";

/** Adds a receipt to a line of a request that is already on its way. No decision is undone, and its version stays. */
export async function addReceipt(caller: Caller, id: string, input: unknown): Promise<RequestView> {
  const { lineId, receiptId } = parseInput(receiptAdditionSchema, input);
  return everydayCommand(caller, async (scope) => {
    const before = await lockRequest(scope.actor, id);
    allow(before.requesterId === caller.id, t("Only the requester can add a receipt."));
    if (!canAddReceipt(scope.actor, before)) throw await tooLate(scope, before);
    const line = before.lines.find((candidate) => candidate.id === lineId);
    if (!line) throw invalidField("lineId", t("This request has no such expense."));
    if (line.receiptIds.includes(receiptId)) return presentRequest(scope, before);
    if (line.receiptIds.length >= MAX_RECEIPTS_A_LINE)
      throw invalidField(
        "receiptId",
        t("An expense holds at most {most} receipts.", { most: MAX_RECEIPTS_A_LINE }),
      );

    const [receipt] = await readReceipts([receiptId]);
    if (receipt?.ownerId !== caller.id)
      throw invalidField("receiptId", t("Attach only receipts that you uploaded."));
    // Nobody reviews this, so what would have been a finding is refused.
    await lockNames(repeatLocks({ requesterId: caller.id, lines: [] }, [receipt]));
    if ((await selectClaimsWithReceipts([receipt], before)).some(isLive))
      throw new Problem("conflict", t("This receipt is already on another request."));

    const lines = before.lines.with(before.lines.indexOf(line), {
      ...line,
      receiptIds: [...line.receiptIds, receiptId],
    });
    const after = { ...before, lines };
    const data = { receipt: receipt.hash, merchant: line.merchant, assistant: assistantOf(caller) };
    await saveRequests(scope.directory, [
      { before, after, events: [{ type: "receipt_added", actorId: caller.id, data }] },
    ]);
    return presentRequest(scope, after);
  });
}
