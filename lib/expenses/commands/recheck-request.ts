import { only } from "@/lib/hitl/loop";
import { totalOf } from "@/lib/money/amount";
import type { Directory } from "@/lib/org/company/directory";
import { approvals } from "../approvals/approvals";
import { gatherFacts } from "../facts/gather-facts";
import type { ProposedLine } from "../facts/read-lines";
import { lacksRate } from "../graph/state";
import type { RecheckEventType, RequestRecord } from "../model/record";
import { saveRequests } from "../store/save-requests";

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
    const restart = {
      request: fresh,
      steps: [],
      forcedBy: "recheck" as const,
      question: null,
      verdict: null,
    };
    const act = { id: before.id, version: before.version, type: "recheck", by: null };
    only(await approvals.rewind(directory, [{ ...act, prepare: async () => ({ restart, note: event }) }]));
    return;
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
  await saveRequests(directory, [{ before, after, events: [{ ...event, data }] }]);
}
