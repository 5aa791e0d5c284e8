import { type Directory, nameIn, personOf, readNamed, readPerson } from "@/lib/company/directory";
import { toDecimal, toMoney } from "@/lib/money/amount";
import { formatMoney } from "@/lib/money/format-money";
import { readAmount } from "@/lib/platform/input";
import type { Wording } from "./core/describe-policy";
import type { Policy, PolicyOf } from "./core/policy";
import type { PolicyDraft } from "./schema";

type Referent = "category" | "department" | "requester" | "approver";

interface Translation<From, To> {
  amount(value: From, path: string): To;
  reference(kind: Referent, value: string, path: string): string;
}

/** Rewrites every amount and reference in a policy. */
export function translatePolicy<From, To>(policy: PolicyOf<From>, to: Translation<From, To>): PolicyOf<To> {
  const each = (kind: Referent, values: string[], path: string): string[] => [
    ...new Set(values.map((value) => to.reference(kind, value, path))),
  ];
  const rules = policy.rules.map((rule, ruleIndex) => ({
    conditions: rule.conditions.map((condition, index) => {
      const path = `rules.${ruleIndex}.conditions.${index}`;
      if (condition.kind === "finding") return condition;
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
  const topApprover = policy.topApprover ? to.reference("approver", policy.topApprover, "topApprover") : null;
  return { rules, topApprover } as PolicyOf<To>;
}

export function readDraft(directory: Directory, draft: PolicyDraft): Policy {
  return translatePolicy(draft, {
    amount: (value, path) => readAmount(path, value, directory.currency),
    reference: (kind, value, path) => {
      if (kind === "category") return readNamed(path, directory.categories, value);
      if (kind === "department") return readNamed(path, directory.departments, value);
      return readPerson(path, directory, value).id;
    },
  });
}

export function toDraft(directory: Directory, policy: Policy): PolicyDraft {
  return translatePolicy(policy, {
    amount: (minor) => toDecimal(minor, directory.currency),
    reference: (_, id) => directory.people.get(id)?.email ?? wordingFor(directory).name(id),
  });
}

export function wordingFor(directory: Directory): Wording {
  return {
    amount: (minor) => formatMoney(toMoney(minor, directory.currency)),
    name: (id) =>
      nameIn(directory.categories, id) ?? nameIn(directory.departments, id) ?? personOf(directory, id).name,
  };
}
