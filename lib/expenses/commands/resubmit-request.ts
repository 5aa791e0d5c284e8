import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { parseInput } from "@/lib/platform/input";
import { approvals } from "../approvals/approvals";
import type { Note } from "../approvals/to-request-change";
import { consumeDraft } from "../drafts/drafts";
import { gatherFacts } from "../facts/gather-facts";
import { proposeLines, requireFields } from "../facts/propose-lines";
import { resubmissionSchema } from "../model/input-schema";
import type { RequestRecord } from "../model/record";
import type { RequestView } from "../queries/view-schema";
import { actOf, commentNote, requestCommand } from "./request-command";

export async function resubmitRequest(caller: Caller, id: string, input: unknown): Promise<RequestView> {
  const { title, lines: given, draftRevision, version, comment } = parseInput(resubmissionSchema, input);
  const assistant = assistantOf(caller);
  return requestCommand(caller, (scope) => {
    const { actor, directory } = scope;
    const prepare = async (before: RequestRecord): Promise<{ fields: object; note: Note }> => {
      await consumeDraft(actor, before.id, draftRevision);
      const lines = await proposeLines(directory, { ...before, before }, given);
      if (before.kind === "claim") requireFields(directory, lines);
      const request = await gatherFacts(directory, { ...before, title, lines, before, assistant });
      return { fields: { request }, note: { data: { ...commentNote(comment).data, assistant } } };
    };
    return approvals.answer(directory, [{ ...actOf(scope, id, "resubmit", version), prepare }]);
  });
}
