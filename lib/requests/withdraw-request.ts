import type { Person } from "@/lib/company/directory";
import { parseInput } from "@/lib/platform/input";
import { versionedSchema } from "./input-schema";
import { runAgain } from "./run-again";
import { resumeThread } from "./thread";
import type { RequestView } from "./view-schema";

export async function withdrawRequest(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const move = parseInput(versionedSchema, input);
  return runAgain(caller, requestId, { ...move, type: "withdraw" }, ({ actor, directory }, request) =>
    resumeThread(directory, request, {
      type: "withdraw",
      by: actor.id === request.requesterId ? "requester" : "finance",
    }),
  );
}
