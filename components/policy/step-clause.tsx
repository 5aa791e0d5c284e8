import type { ReactNode } from "react";
import type { PolicyStep } from "@/lib/policy/core/policy";
import { Field, Input, Select } from "../ui/field";
import { FieldError } from "../ui/form";
import { PeopleChips } from "./chips";
import { Clause, type ClauseProps } from "./clause";

type Choice = Pick<PolicyStep, "approver" | "mode">;

const CHOICES: Record<string, Choice> = {
  "the manager": { approver: { kind: "manager" }, mode: "any" },
  "the manager's manager": { approver: { kind: "managers_manager" }, mode: "any" },
  "any one in finance": { approver: { kind: "role", role: "finance" }, mode: "any" },
  "all of finance": { approver: { kind: "role", role: "finance" }, mode: "all" },
  "any one admin": { approver: { kind: "role", role: "admin" }, mode: "any" },
  "all admins": { approver: { kind: "role", role: "admin" }, mode: "all" },
  "any one of": { approver: { kind: "people", people: [] }, mode: "any" },
  "all of": { approver: { kind: "people", people: [] }, mode: "all" },
};

function identity({ approver, mode }: Choice): string {
  if (approver.kind === "role") return `${mode} ${approver.role}`;
  return approver.kind === "people" ? mode : approver.kind;
}

export function StepClause({ value, path, lead, onChange, onRemove }: ClauseProps<PolicyStep>): ReactNode {
  const { approver, deadlineDays } = value;
  function choose(phrase: string): void {
    const choice = CHOICES[phrase] as Choice;
    const keepsPeople = approver.kind === "people" && choice.approver.kind === "people";
    onChange({ ...value, ...choice, ...(keepsPeople && { approver }) });
  }
  return (
    <Clause lead={lead} label="step" onRemove={onRemove}>
      <Select
        aria-label="Approver"
        value={Object.entries(CHOICES).find(([, choice]) => identity(choice) === identity(value))?.[0]}
        onChange={(event) => choose(event.target.value)}
      >
        {Object.keys(CHOICES).map((phrase) => (
          <option key={phrase}>{phrase}</option>
        ))}
      </Select>
      {approver.kind === "people" && (
        <PeopleChips
          label="Add an approver"
          values={approver.people}
          onChange={(people) => onChange({ ...value, approver: { ...approver, people } })}
        />
      )}
      <div className="flex items-center gap-2 text-soft">
        within
        <Field name={`${path}.deadlineDays`} label="Days to answer" hideLabel>
          <Input
            type="number"
            min={1}
            max={90}
            className="figure w-16"
            value={deadlineDays || ""}
            onChange={(event) => onChange({ ...value, deadlineDays: Number(event.target.value) })}
          />
        </Field>
        {deadlineDays === 1 ? "day" : "days"}
      </div>
      <FieldError name={`${path}.approver`} />
      <FieldError name={`${path}.approver.people`} />
    </Clause>
  );
}
