import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { proportion, sumOf } from "@/lib/money/arithmetic";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { commitChanges } from "./apply-run";
import { withAmount } from "./edit-lines";
import { versionedSchema } from "./input-schema";
import { drawnByLine, preApprovalLock } from "./pre-approvals";
import { presentRequest } from "./present-request";
import { lockRequest } from "./read-requests";
import { requireAction } from "./require-action";
import type { RequestView } from "./view-schema";

/** Gives back to the budget what no claim has drawn, by lowering the pre-approval to what has been. */
export async function releasePreApproval(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const { version, comment } = parseInput(versionedSchema, input);
  return command(caller, async (scope) => {
    const before = await lockRequest(scope.actor, requestId);
    await requireAction(scope, before, "release", version);
    lockNames([preApprovalLock(before.id)]);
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
    const data = { comment: comment || undefined, total: before.total - drawn };
    await commitChanges(scope.directory, [
      { before, after, events: [{ type: "release", actorId: caller.id, data }] },
    ]);
    return presentRequest(scope, after);
  });
}
