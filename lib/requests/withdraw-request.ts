import type { Person } from "@/lib/company/directory";
import { deleteDraft } from "@/lib/drafts/drafts";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { versionedSchema } from "./input-schema";
import { preApprovalLock } from "./pre-approvals";
import { lockRequest } from "./read-requests";
import { requireAction } from "./require-action";
import { runAgain } from "./run-again";
import { withdrawThread } from "./thread";
import type { RequestView } from "./view-schema";

export async function withdrawRequest(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const move = parseInput(versionedSchema, input);
  return runAgain(caller, requestId, { ...move, type: "withdraw" }, async (scope, request) => {
    if (request.kind === "pre_approval" && !request.pause) {
      // A claim may have begun to draw on it since it was read.
      lockNames([preApprovalLock(request.id)]);
      await requireAction(scope, await lockRequest(scope.actor, request.id), "withdraw", move.version);
    }
    if (request.status === "changes_requested") await deleteDraft(request.requesterId, request.id);
    return withdrawThread(
      scope.directory,
      request,
      scope.actor.id === request.requesterId ? "requester" : "finance",
    );
  });
}
