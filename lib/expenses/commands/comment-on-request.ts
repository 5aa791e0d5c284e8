import { t } from "@/lib/language";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { everydayCommand } from "@/lib/org/company/command";
import { allow } from "@/lib/org/company/permissions";
import { parseInput } from "@/lib/platform/input";
import { commentSchema } from "../model/input-schema";
import { canComment } from "../model/permissions";
import { presentRequest } from "../queries/present-request";
import type { RequestView } from "../queries/view-schema";
import { lockRequest } from "../store/read-requests";
import { saveRequests } from "../store/save-requests";

/** Leaves the version as it is, so a card that someone has open can still be decided. */
export async function commentOnRequest(caller: Caller, id: string, input: unknown): Promise<RequestView> {
  const data = { ...parseInput(commentSchema, input), assistant: assistantOf(caller) };
  return everydayCommand(caller, async (scope) => {
    const request = await lockRequest(scope.actor, id);
    allow(canComment(scope.actor, request), t("Auditors cannot comment."));
    await saveRequests(scope.directory, [
      { before: request, after: request, events: [{ type: "comment", actorId: caller.id, data }] },
    ]);
    return presentRequest(scope, request);
  });
}
