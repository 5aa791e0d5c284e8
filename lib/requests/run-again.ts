import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { applyRun, commitChanges, NO_DECISION } from "./apply-run";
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

type RunThread = (scope: Scope, request: RequestRecord) => Promise<Run>;

/** Moves a locked request's thread on without deciding it, which leaves no decision to take back. */
export async function moveRequest(
  scope: Scope,
  before: RequestRecord,
  { type, version, comment }: Move,
  runThread: RunThread,
): Promise<RequestRecord> {
  await requireAction(scope, before, type, version);
  const change = applyRun(scope.directory, {
    before,
    shell: { ...before, ...NO_DECISION },
    run: await runThread(scope, before),
    event: { type, actorId: scope.actor.id, data: { comment: comment || undefined } },
  });
  if (type === "reopen")
    change.after.cards = change.after.cards.map((card) => inOldPlace(card, before, scope.actor));
  await commitChanges(scope.directory, [change]);
  return change.after;
}

/** `moveRequest` as a command of its own. */
export function runAgain(
  caller: Person,
  requestId: string,
  move: Move,
  runThread: RunThread,
): Promise<RequestView> {
  return command(caller, async (scope) =>
    presentRequest(
      scope,
      await moveRequest(scope, await lockRequest(scope.actor, requestId), move, runThread),
    ),
  );
}
