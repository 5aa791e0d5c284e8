import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { approvals } from "../approvals/approvals";
import { deleteDraft } from "../drafts/drafts";
import { withdrawnBy } from "../graph/verdicts";
import { versionedSchema } from "../model/input-schema";
import type { RequestView } from "../queries/view-schema";
import { preApprovalLock } from "../store/pre-approvals";
import { lockRequest } from "../store/read-requests";
import { actOf, commentNote, requestCommand } from "./request-command";

/** Withdraws a request at its pause or, if it approved itself and so has none, by replacing its verdict. */
export async function withdrawRequest(caller: Caller, id: string, input: unknown): Promise<RequestView> {
  const { version, comment } = parseInput(versionedSchema, input);
  return requestCommand(caller, async (scope) => {
    const request = await lockRequest(scope.actor, id);
    const act = actOf(scope, id, "withdraw", version);
    const by = scope.actor.id === request.requesterId ? "requester" : "finance";
    const note = { data: { ...commentNote(comment).data, assistant: assistantOf(caller) } };
    if (request.pause) {
      // A refusal rolls this back.
      if (request.status === "changes_requested") await deleteDraft(request.requesterId, request.id);
      return approvals.answer(scope.directory, [{ ...act, prepare: async () => ({ fields: { by }, note }) }]);
    }
    // Locked before the loop reads it again, since a claim may be about to draw on it.
    if (request.kind === "pre_approval") await lockNames([preApprovalLock(request.id)]);
    const update = { verdict: withdrawnBy(by) };
    return approvals.rewind(scope.directory, [{ ...act, prepare: async () => ({ update, note }) }]);
  });
}
