import type { ReactNode } from "react";
import { FINDING_LABELS } from "@/lib/policy/core/findings";
import type { PolicyDraft } from "@/lib/policy/schema";
import { useCompany } from "../data/api";
import { AmountInput, Field, Select } from "../ui/field";
import { FieldError } from "../ui/form";
import { OptionChips, PeopleChips } from "./chips";
import { Clause, type ClauseProps } from "./clause";

type Condition = PolicyDraft["rules"][number]["conditions"][number];

const PHRASES: Record<Condition["kind"], string> = {
  amount_over: "the amount is over",
  amount_at_most: "the amount is at most",
  category: "the category is",
  department: "the department is",
  requester: "the requester is",
  finding: "it is flagged",
  auto_approved_over: "30-day auto-approvals would pass",
};

function withKind(kind: Condition["kind"], was: Condition): Condition {
  if (kind === "amount_over" || kind === "amount_at_most" || kind === "auto_approved_over") {
    return { kind, amount: "amount" in was ? was.amount : "" };
  }
  return { kind, oneOf: [] };
}

export function ConditionClause({
  value,
  path,
  lead,
  onChange,
  onRemove,
}: ClauseProps<Condition>): ReactNode {
  const { currency, categories, departments } = useCompany();
  const byName = (names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, name]));
  const options = { category: byName(categories), department: byName(departments), finding: FINDING_LABELS };
  const choose = (oneOf: string[]): void => onChange({ ...value, oneOf } as Condition);
  return (
    <Clause lead={lead} label="condition" onRemove={onRemove}>
      <Select
        aria-label="Condition"
        value={value.kind}
        onChange={(event) => onChange(withKind(event.target.value as Condition["kind"], value))}
      >
        {Object.entries(PHRASES).map(([kind, phrase]) => (
          <option key={kind} value={kind}>
            {phrase}
          </option>
        ))}
      </Select>
      {"amount" in value ? (
        <Field name={`${path}.amount`} label="Amount" hideLabel className="w-40">
          <AmountInput
            currency={currency}
            value={value.amount}
            onChange={(event) => onChange({ ...value, amount: event.target.value })}
          />
        </Field>
      ) : value.kind === "requester" ? (
        <PeopleChips label="Add a requester" values={value.oneOf} onChange={choose} />
      ) : (
        <OptionChips
          label={`Add a ${value.kind}`}
          options={options[value.kind]}
          values={value.oneOf}
          onChange={choose}
        />
      )}
      <FieldError name={`${path}.oneOf`} />
    </Clause>
  );
}
