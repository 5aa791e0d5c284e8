import { interrupt } from "@langchain/langgraph";
import { REVISION_ANSWERS, type RevisionAnswer, type RevisionPause } from "../pauses";
import type { State } from "../state";
import { withdrawnBy } from "../verdicts";

/** Waits on the requester. A resubmission voids every earlier approval, and always goes to a person. */
export function revise(state: State): Partial<State> {
  const answer = interrupt<RevisionPause, RevisionAnswer>({
    type: "revision",
    question: state.question ?? "",
    allowed: REVISION_ANSWERS,
  });
  const answered = { question: null, trail: [...state.trail, "revise"] };
  return answer.type === "withdraw"
    ? { ...answered, verdict: withdrawnBy(answer.by) }
    : { ...answered, request: answer.request, steps: [], forcedBy: "resubmission" };
}
