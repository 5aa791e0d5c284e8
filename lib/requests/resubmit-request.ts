import type { Person } from "@/lib/company/directory";
import { consumeDraft } from "@/lib/drafts/drafts";
import { parseInput } from "@/lib/platform/input";
import { gatherFacts } from "./gather-facts";
import { resubmissionSchema } from "./input-schema";
import { readLines } from "./read-lines";
import { runAgain } from "./run-again";
import { resumeThread } from "./thread";
import type { RequestView } from "./view-schema";

export async function resubmitRequest(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<RequestView> {
  const { title, lines, draftRevision, ...move } = parseInput(resubmissionSchema, input);
  return runAgain(caller, requestId, { ...move, type: "resubmit" }, async ({ actor, directory }, before) => {
    await consumeDraft(actor, before.id, draftRevision);
    const request = await gatherFacts(directory, {
      ...before,
      title,
      lines: readLines(directory, lines, before.lines),
      before,
    });
    return resumeThread(directory, before, { type: "resubmit", request });
  });
}
