import { planSteps } from "@/lib/policy/core/plan-steps";
import { isComplete, signaturesOf, signersOf, withSeats } from "@/lib/policy/core/steps";
import type { Context, State } from "./state";
import { approvedBy, autoApproved } from "./verdicts";

/** Adds any step that the facts now call for, then opens the next one or, with none left, approves. */
export function advance(state: State, { policy, roleHolders }: Context): Pick<State, "steps" | "verdict"> {
  const { facts, lines } = state.request;
  const steps = planSteps(policy, facts, { required: state.steps, forceReview: state.forcedBy !== null });
  if (steps.length === 0) {
    return {
      steps,
      verdict: autoApproved(
        facts.amount === 0 && lines.some(({ covered }) => covered > 0) ? "Pre-approved" : "Small amount",
      ),
    };
  }
  const next = steps.find((step) => !isComplete(step));
  if (!next) return { steps, verdict: approvedBy(signaturesOf(steps)) };
  const opened = withSeats(next, roleHolders, [facts.requesterId, ...signersOf(steps)]);
  return { steps: steps.with(steps.indexOf(next), opened), verdict: null };
}
