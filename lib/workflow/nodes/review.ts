import { interrupt, type Runtime } from "@langchain/langgraph";
import { type Phrase, phrase } from "@/lib/language/phrase";
import { toMoney, totalOf } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { applies, asksAbout } from "@/lib/policy/core/facts";
import type { Policy } from "@/lib/policy/core/policy";
import { isComplete, type Seat, type Step, signersOf } from "@/lib/policy/core/steps";
import { advance } from "../advance";
import { REVIEW_ANSWERS, type ReviewAnswer, type ReviewPause } from "../pauses";
import { type Context, contextOf, type RequestState, type State } from "../state";
import { rejectedBy, withdrawnBy } from "../verdicts";

function questionFor({ lines, currency, facts }: RequestState, policy: Policy): Phrase {
  const amount = toMoney(totalOf(lines), currencyOf(currency));
  const rules = policy.rules.filter((rule) => applies(rule, facts));
  return asksAbout(rules, "amount_over")
    ? phrase("Amount {amount} is too large. Do you approve?", { amount })
    : phrase("Amount {amount} needs a review. Do you approve?", { amount });
}

/** Pauses once for each answer. On resume it runs again from the top, so it must have no side effects. */
export function review(state: State, runtime: Runtime<Context>): Partial<State> {
  const context = contextOf(runtime);
  const [step, ...upcoming] = state.steps.filter((candidate) => !isComplete(candidate));
  if (!step) throw new Error("The review node was reached with no step to ask about.");

  const answer = interrupt<ReviewPause, ReviewAnswer>({
    type: "review",
    question: questionFor(state.request, context.policy),
    allowed: REVIEW_ANSWERS,
    step,
    upcoming,
    signers: signersOf(state.steps),
    forcedBy: state.forcedBy,
  });

  const trail = [...state.trail, "review"];
  const withSeat = (index: number, change: Seat): Step[] =>
    state.steps.with(state.steps.indexOf(step), {
      ...step,
      seats: step.seats.with(index, { ...step.seats[index], ...change }),
    });

  switch (answer.type) {
    case "approve":
    case "edit": {
      const edited = answer.type === "edit" && { request: answer.request };
      const steps = withSeat(answer.seat, { signature: answer.signature });
      return { trail, ...edited, ...advance({ ...state, ...edited, steps }, context) };
    }
    case "reassign":
      return { trail, steps: withSeat(answer.seat, { reassignedTo: answer.to }) };
    case "send_back":
      return { trail, question: answer.question };
    case "reject":
      return { trail, verdict: rejectedBy(answer.signature) };
    case "withdraw":
      return { trail, verdict: withdrawnBy(answer.by) };
  }
}
