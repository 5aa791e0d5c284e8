import type { Condition, PolicyOf } from "./policy";

type FieldCondition = Extract<Condition, { kind: "field" }>;
type Referent = "category" | "department" | "requester" | "approver";

interface Translation<From, To> {
  amount(value: From, path: string): To;
  /** Left out, references stay as they are. */
  reference?(kind: Referent, value: string, path: string): string;
  /** Left out, conditions on fields stay as they are. */
  field?(condition: FieldCondition, path: string): FieldCondition;
}

/** Rewrites every amount and reference in a policy. */
export function convertPolicy<From, To>(policy: PolicyOf<From>, to: Translation<From, To>): PolicyOf<To> {
  const { reference = (_kind, value) => value } = to;
  const each = (kind: Referent, values: string[], path: string): string[] => [
    ...new Set(values.map((value) => reference(kind, value, path))),
  ];
  const rules = policy.rules.map((rule, ruleIndex) => ({
    conditions: rule.conditions.map((condition, index) => {
      const path = `rules.${ruleIndex}.conditions.${index}`;
      if (condition.kind === "finding") return condition;
      if (condition.kind === "field") return to.field?.(condition, path) ?? condition;
      if ("oneOf" in condition)
        return { ...condition, oneOf: each(condition.kind, condition.oneOf, `${path}.oneOf`) };
      return { kind: condition.kind, amount: to.amount(condition.amount, `${path}.amount`) };
    }),
    steps: rule.steps.map(({ approver, ...step }, index) => {
      if (approver.kind !== "people") return { ...step, approver };
      const people = each("approver", approver.people, `rules.${ruleIndex}.steps.${index}.approver.people`);
      return { ...step, approver: { ...approver, people } };
    }),
  }));
  const topApprover = policy.topApprover ? reference("approver", policy.topApprover, "topApprover") : null;
  const { reviewFindings, trustAssistants } = policy;
  return { rules, topApprover, reviewFindings, ...(trustAssistants && { trustAssistants }) } as PolicyOf<To>;
}
