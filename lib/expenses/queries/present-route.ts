import { phrase, say, t } from "@/lib/language";
import { type CompanySettings, type Lists, personOf, type Staff } from "@/lib/org/company/directory";
import { wordingFor } from "@/lib/policy/convert-policy";
import { describeStep } from "@/lib/policy/core/describe-policy";
import { explainRule, READER } from "@/lib/policy/core/explain-rule";
import type { Routing } from "@/lib/policy/core/find-holders";
import { forecast } from "@/lib/policy/core/forecast";
import type { Policy } from "@/lib/policy/core/policy";
import type { Step } from "@/lib/policy/core/steps";
import type { State } from "../graph/state";
import type { Route } from "./view-schema";

export const FORCED_REASONS = {
  resubmission: phrase("A resubmitted request always goes to a person."),
  reopening: phrase("Finance pulled this request in for review."),
  recheck: phrase("Something changed after it was submitted, so a person reviews it. The history says what."),
} as const;

interface Plan {
  policy: Policy;
  steps: Step[];
  forcedBy: State["forcedBy"];
  from: Omit<Routing, "step">;
  readerId: string;
}

/** Why a request needs a review, who has it, and who is next. */
export function presentRoute(
  directory: Staff & CompanySettings & Lists,
  { policy, steps, forcedBy, from, readerId }: Plan,
): Route {
  const wording = wordingFor(directory);
  const ahead = forecast(steps, from);
  const approverOf = (step: Step): string | typeof READER => {
    const [only, ...others] = ahead[steps.indexOf(step)]?.holders ?? [];
    if (!only || others.length > 0) return describeStep(step, wording);
    return only.by === readerId ? READER : personOf(directory, only.by).name;
  };
  const reasons = policy.rules.flatMap((rule, index) => {
    const approvers = steps.filter((step) => step.rules.includes(index)).map(approverOf);
    return approvers.length > 0 ? [explainRule(rule, approvers, wording)] : [];
  });
  if (forcedBy) reasons.push(say(FORCED_REASONS[forcedBy]));
  else if (steps.some((step) => step.rules.length === 0))
    reasons.push(t("A flagged request needs a review, whatever the amount."));
  return {
    reasons,
    steps: ahead.map(({ step, holders, vacant }) => ({
      label: describeStep(step, wording),
      mode: step.seats.length > 1 ? "all" : "any",
      vacant,
      people: holders.map(({ by, onBehalfOf }) => {
        const { email, name } = personOf(directory, by);
        return { email, name, coveringFor: onBehalfOf && personOf(directory, onBehalfOf).name };
      }),
    })),
  };
}
