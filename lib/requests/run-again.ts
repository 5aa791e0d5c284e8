import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { applyRun, commitChanges } from "./apply-run";
import { presentRequest } from "./present-request";
import { lockRequest } from "./read-requests";
import type { RequestRecord } from "./record";
import { requireAction } from "./require-action";
import type { Run } from "./thread";
import type { RequestView } from "./view-schema";

interface Move {
  type: "resubmit" | "finish" | "withdraw" | "reopen";
  version: number;
  comment?: string | null;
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
    await commitChanges(scope.directory, [change]);
    return presentRequest(scope, change.after);
  });
}
