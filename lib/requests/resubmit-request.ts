import type { Person } from "@/lib/company/directory";
import { parseInput } from "@/lib/platform/input";
import { gatherFacts } from "./gather-facts";
import { resubmissionSchema } from "./input-schema";
import { takeLines } from "./read-lines";
import { runAgain } from "./run-again";
import { resumeThread } from "./thread";
import type { RequestView } from "./view-schema";

export async function resubmitRequest(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const { title, lines, ...move } = parseInput(resubmissionSchema, input);
  return runAgain(caller, requestId, { ...move, type: "resubmit" }, async (scope, before) => {
    const { directory } = scope;
    const request = await gatherFacts(directory, {
      ...before,
      title,
      lines: await takeLines(scope, lines),
      before,
    });
    return resumeThread(directory, before, { type: "resubmit", request });
  });
}
