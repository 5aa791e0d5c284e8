import type { Directory } from "@/lib/company/directory";
import { totalOf } from "@/lib/money/amount";
import { lacksRate } from "@/lib/workflow/state";
import { applyRun, commitChanges, NO_DECISION } from "./apply-run";
import { gatherFacts } from "./gather-facts";
import type { ProposedLine } from "./read-lines";
import type { RecheckEventType, RequestRecord } from "./record";
import { restartThread } from "./thread";

/**
 * Routes a locked request again, after a fact that it was routed on has proved wrong. Approvals so far are
 * void, and it goes to a person. One that was sent back stays with its requester.
 */
export async function recheckRequest(
  directory: Directory,
  before: RequestRecord,
  lines: ProposedLine[],
  event: { type: RecheckEventType; actorId: string | null },
): Promise<void> {
  const fresh = await gatherFacts(directory, { ...before, lines, before });
  if (before.status !== "changes_requested") {
    const run = await restartThread(directory, before, fresh);
    const shell = { ...before, ...NO_DECISION };
    return commitChanges(directory, [
      applyRun(directory, { before, shell, run, event: { ...event, data: {} } }),
    ]);
  }
  // Its thread gets these lines when it is resubmitted. Undoing the send-back would bring back the old ones.
  const total = totalOf(fresh.lines);
  const after = {
    ...before,
    lines: fresh.lines,
    facts: fresh.facts,
    total,
    version: before.version + 1,
    reopenCheckpointId: null,
  };
  const data = { total: fresh.lines.some(lacksRate) ? undefined : total };
  await commitChanges(directory, [{ before, after, events: [{ ...event, data }] }]);
}
