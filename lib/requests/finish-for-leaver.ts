import type { Person } from "@/lib/company/directory";
import { parseInput } from "@/lib/platform/input";
import { gatherFacts } from "./gather-facts";
import { versionedSchema } from "./input-schema";
import { runAgain } from "./run-again";
import { resumeThread } from "./thread";
import type { RequestView } from "./view-schema";

/** Resubmits, exactly as it stands, a request that was sent back to someone who has since left. */
export async function finishForLeaver(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const move = parseInput(versionedSchema, input);
  return runAgain(caller, requestId, { ...move, type: "finish" }, async ({ directory }, before) =>
    resumeThread(directory, before, {
      type: "resubmit",
      request: await gatherFacts(directory, { ...before, before }),
    }),
  );
}
