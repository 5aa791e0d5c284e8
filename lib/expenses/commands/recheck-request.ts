import { only } from "@/lib/hitl/loop";
import { totalOf } from "@/lib/money/amount";
import type { Directory } from "@/lib/org/company/directory";
import { approvals } from "../approvals/approvals";
import { gatherFacts } from "../facts/gather-facts";
import { lacksRate } from "../graph/state";
import type { RequestRecord } from "../model/record";
import { isPaidFor, type Recheck } from "../model/record";
import { saveRequests } from "../store/save-requests";

/** Leaves a locked request as it is, with a warning for whoever pays it. */
export function markForRecheck(directory: Directory, before: RequestRecord, recheck: Recheck): Promise<void> {
  // Of two warnings, that the company may have paid already matters more.
  const graver = before.recheckDue?.type === "card_charge_found" ? before.recheckDue : recheck;
  const recheckDue = { ...graver, lineIds: [...recheck.lineIds, ...(before.recheckDue?.lineIds ?? [])] };
  return saveRequests(directory, [{ before, after: { ...before, recheckDue }, events: [] }]);
}

/**
 * Routes a locked request again, after a fact that it was routed on has proved wrong. Approvals so far are
 * void, and it goes to a person. One that was sent back stays with its requester. One that is in a payout or
 * paid is only marked, and routed again if the payout is cancelled or the payment returned. If
 * part of it was paid by hand, its amounts must stay, and the mark warns whoever pays the rest.
 */
export async function recheckRequest(
  directory: Directory,
  before: RequestRecord,
  recheck: Recheck,
): Promise<void> {
  if (isPaidFor(before)) return markForRecheck(directory, before, recheck);
  const { lineIds, ...event } = recheck;
  const lines = before.lines.map((line) =>
    lineIds.includes(line.id) ? { ...line, rate: null, rateSetBy: null } : line,
  );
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
