import { z } from "zod";
import { personOf } from "@/lib/org/company/directory";
import { actsForLeaver, definePause, isRequester, question, withdraw } from "./define-pause";
import { requestStateSchema, type State } from "./state";
import { withdrawnBy } from "./verdicts";

const revised = z.object({ request: requestStateSchema });

/** Waits on the requester, who finds it among their own requests and so needs no card. */
export const revisionPause = definePause({
  type: "revision",
  value: z.object({ question }),
  answers: {
    resubmit: { schema: revised, allows: isRequester },
    withdraw,
    finish: { schema: revised, allows: actsForLeaver },
  },
  holders: (_value, { requesterId }, directory) => ({
    holders: [],
    stuckBecause: personOf(directory, requesterId).active ? null : "requester_left",
  }),
});

/** A resubmission voids every earlier approval, and always goes to a person. */
export function revise(state: State): Partial<State> {
  const answer = revisionPause.ask({ question: state.question ?? "" });
  const answered = { question: null, trail: [...state.trail, "revise"] };
  return answer.type === "withdraw"
    ? { ...answered, verdict: withdrawnBy(answer.by) }
    : { ...answered, request: answer.request, steps: [], forcedBy: "resubmission" };
}
