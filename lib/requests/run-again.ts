import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { applyRun, commitChanges } from "./apply-run";
import { presentRequest } from "./present-request";
import { lockRequest } from "./read-requests";
import type { Card, RequestRecord } from "./record";
import { requireAction } from "./require-action";
import type { Run } from "./thread";
import type { RequestView } from "./view-schema";

interface Move {
  type: "resubmit" | "finish" | "withdraw" | "reopen";
  version: number;
  comment?: string | null;
}

/** Someone who takes back their own decision finds its card where it was, and not at the end of their inbox. */
function inOldPlace(card: Card, before: RequestRecord, actor: Person): Card {
  const old = before.cards.find(({ personId }) => personId === actor.id);
  return old && card.personId === actor.id ? { ...card, askedAt: old.askedAt } : card;
}

/** A command that moves a thread on without deciding it, and so leaves no decision to take back. */
export function runAgain(
  caller: Person,
  requestId: string,
  { type, version, comment }: Move,
  runThread: (scope: Scope, request: RequestRecord) => Promise<Run>,
): Promise<RequestView> {
  return command(caller, async (scope) => {
    const before = await lockRequest(scope.actor, requestId);
    await requireAction(scope, before, type, version);
    const change = applyRun(scope.directory, {
      before,
      shell: { ...before, deciderId: null, remark: null, reopenCheckpointId: null },
      run: await runThread(scope, before),
      event: { type, actorId: scope.actor.id, data: { comment: comment || undefined } },
    });
    if (type === "reopen")
      change.after.cards = change.after.cards.map((card) => inOldPlace(card, before, scope.actor));
    await commitChanges(scope.directory, [change]);
    return presentRequest(scope, change.after);
  });
}
