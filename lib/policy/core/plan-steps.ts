import { extended } from "@/lib/platform/extended";
import { applies, type Facts } from "./facts";
import { forcesReview } from "./findings";
import { MANAGER_STEP, type Policy, type PolicyStep, type Rule } from "./policy";
import type { Step } from "./steps";

function identity({ approver, mode }: PolicyStep): string {
  if (approver.kind === "role") return `${mode}:${approver.role}`;
  if (approver.kind !== "people") return approver.kind;
  // "Any one" and "all of" a single person are the same step.
  return `${approver.people.length > 1 ? mode : "any"}:${approver.people.toSorted().join("+")}`;
}

/** A rule may ask twice for the same kind of approver, such as two people from finance. */
function keyed(steps: PolicyStep[]): Step[] {
  const identities = steps.map(identity);
  return steps.map((step, index) => {
    const repeats = identities.slice(0, index).filter((other) => other === identities[index]).length;
    return extended(step, { key: `${identities[index]}#${repeats + 1}`, rules: [], seats: [] });
  });
}

/** Adds a rule's steps to a plan in the rule's order, but never ahead of a step whose turn has come. */
export function addRule(plan: Step[], rule: Rule, ruleIndex: number): Step[] {
  const steps = [...plan];
  const wanted = keyed(rule.steps);
  wanted.forEach((step, position) => {
    const index = steps.findIndex(({ key }) => key === step.key);
    const planned = steps[index];
    if (planned) {
      const rules = [...new Set([...planned.rules, ruleIndex])];
      steps[index] = { ...planned, rules, deadlineDays: Math.min(planned.deadlineDays, step.deadlineDays) };
      return;
    }
    const later = wanted.slice(position + 1).map(({ key }) => key);
    const before = steps.findIndex(({ key, seats }) => seats.length === 0 && later.includes(key));
    steps.splice(before === -1 ? steps.length : before, 0, { ...step, rules: [ruleIndex] });
  });
  return steps;
}

interface PlanOptions {
  /** Steps that are already required. They all stay. */
  required?: Step[];
  /** Ask a person even when no rule does. */
  forceReview?: boolean;
}

/** The steps of every rule that applies. The graph, the preview and the back-test all route through this. */
export function planSteps(policy: Policy, facts: Facts, options: PlanOptions = {}): Step[] {
  const steps = policy.rules.reduce(
    (plan, rule, index) => (applies(rule, facts) ? addRule(plan, rule, index) : plan),
    options.required ?? [],
  );
  const forced = options.forceReview || facts.findings.some(({ kind }) => forcesReview(policy, kind));
  return steps.length === 0 && forced ? keyed([MANAGER_STEP]) : steps;
}
