import { FINDING_LABELS } from "./findings";
import type { Condition, PolicyStep, Rule } from "./policy";

/** How to show what a policy refers to. */
export interface Wording {
  amount(minor: number): string;
  name(id: string): string;
}

const either = new Intl.ListFormat("en", { type: "disjunction" });
const all = new Intl.ListFormat("en");

function describeCondition(condition: Condition, wording: Wording): string {
  switch (condition.kind) {
    case "amount_over":
      return `the amount is over ${wording.amount(condition.amount)}`;
    case "amount_at_most":
      return `the amount is at most ${wording.amount(condition.amount)}`;
    case "auto_approved_over":
      return `automatic approvals in 30 days would pass ${wording.amount(condition.amount)}`;
    case "finding":
      return `it is flagged ${either.format(condition.oneOf.map((kind) => FINDING_LABELS[kind].toLowerCase()))}`;
    default:
      return `the ${condition.kind} is ${either.format(condition.oneOf.map(wording.name))}`;
  }
}

export function describeStep({ approver, mode }: PolicyStep, wording: Wording): string {
  switch (approver.kind) {
    case "manager":
      return "the manager";
    case "managers_manager":
      return "the manager's manager";
    case "role":
      if (approver.role === "finance") return mode === "all" ? "everyone in finance" : "finance";
      return mode === "all" ? "every admin" : "an admin";
    case "people":
      return (mode === "all" ? all : either).format(approver.people.map(wording.name));
  }
}

export function describeRule({ conditions, steps }: Rule, wording: Wording): string {
  const when = conditions.map((condition) => describeCondition(condition, wording)).join(" and ");
  const who = steps.map((step) => describeStep(step, wording)).join(", then ");
  return `${when ? `When ${when}` : "For every request"}, ask ${who}.`;
}
