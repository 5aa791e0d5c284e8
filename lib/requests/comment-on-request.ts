import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { allow } from "@/lib/company/permissions";
import { t } from "@/lib/language/translate";
import { parseInput } from "@/lib/platform/input";
import { commentSchema } from "./input-schema";
import { allowedActions } from "./permissions";
import { presentRequest } from "./present-request";
import { lockRequest } from "./read-requests";
import { saveRequests } from "./save-requests";
import type { RequestView } from "./view-schema";

/** Leaves the version as it is, so a card that someone has open can still be decided. */
export async function commentOnRequest(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const data = parseInput(commentSchema, input);
  return command(caller, async (scope) => {
    const request = await lockRequest(scope.actor, requestId);
    allow(allowedActions(scope, request, []).includes("comment"), t("Auditors cannot comment."));
    await saveRequests(scope.directory, [
      { before: request, after: request, events: [{ type: "comment", actorId: caller.id, data }] },
    ]);
    return presentRequest(scope, request);
  });
}
