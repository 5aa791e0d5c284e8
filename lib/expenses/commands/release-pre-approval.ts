import { t } from "@/lib/language";
import { proportion, sumOf } from "@/lib/money/arithmetic";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { command } from "@/lib/org/company/command";
import { allow } from "@/lib/org/company/permissions";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { tooLate } from "../approvals/refusals";
import { versionedSchema } from "../model/input-schema";
import { canRelease, isReleasable } from "../model/permissions";
import { presentRequest } from "../queries/present-request";
import type { RequestView } from "../queries/view-schema";
import { drawnByLine, preApprovalLock } from "../store/pre-approvals";
import { lockRequest } from "../store/read-requests";
import { saveRequests } from "../store/save-requests";
import { withAmount } from "./edit-lines";

/** Gives back to the budget what no claim has drawn, by lowering the pre-approval to what has been. */
export async function releasePreApproval(caller: Caller, id: string, input: unknown): Promise<RequestView> {
  const { version, comment } = parseInput(versionedSchema, input);
  return command(caller, async (scope) => {
    const before = await lockRequest(scope.actor, id);
    if (version !== before.version || !isReleasable(before)) throw await tooLate(scope, before);
    allow(canRelease(scope.actor, before), t("Only the requester or finance can close a pre-approval."));
    await lockNames([preApprovalLock(before.id)]);
    const shares = await drawnByLine(before);
    const drawn = sumOf(shares, (share) => share);
    if (drawn === before.total) throw new Problem("conflict", t("This pre-approval has nothing left."));

    const lines = before.lines.map((line, index) => {
      const converted = shares[index] ?? 0;
      return {
        ...withAmount(line, line.converted && proportion(line.amount, converted, line.converted)),
        converted,
      };
    });
    const after = { ...before, lines, total: drawn, version: version + 1, reopenCheckpointId: null };
    const data = {
      comment: comment || undefined,
      total: before.total - drawn,
      assistant: assistantOf(caller),
    };
    await saveRequests(scope.directory, [
      { before, after, events: [{ type: "release", actorId: caller.id, data }] },
    ]);
    return presentRequest(scope, after);
  });
}
