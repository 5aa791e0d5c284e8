import type { ReactNode } from "react";
import { type Phrase, phrase, t } from "@/lib/language";
import type { PolicyStep } from "@/lib/policy/core/policy";
import { Field, Input, LabelledOptions, Select } from "../ui/field";
import { FieldError } from "../ui/form";
import { PeopleChips } from "./chips";
import { Clause, type ClauseProps } from "./clause";

type Choice = Pick<PolicyStep, "approver" | "mode">;

const CHOICES: [Phrase, Choice][] = [
  [phrase("the manager"), { approver: { kind: "manager" }, mode: "any" }],
  [phrase("the manager's manager"), { approver: { kind: "managers_manager" }, mode: "any" }],
  [phrase("anyone in finance"), { approver: { kind: "role", role: "finance" }, mode: "any" }],
  [phrase("all of finance"), { approver: { kind: "role", role: "finance" }, mode: "all" }],
  [phrase("any admin"), { approver: { kind: "role", role: "admin" }, mode: "any" }],
  [phrase("all admins"), { approver: { kind: "role", role: "admin" }, mode: "all" }],
  [phrase("any one of"), { approver: { kind: "people", people: [] }, mode: "any" }],
  [phrase("all of"), { approver: { kind: "people", people: [] }, mode: "all" }],
];

function identity({ approver, mode }: Choice): string {
  if (approver.kind === "role") return `${mode} ${approver.role}`;
  return approver.kind === "people" ? mode : approver.kind;
}

export function StepClause({ value, path, lead, onChange, onRemove }: ClauseProps<PolicyStep>): ReactNode {
  const { approver, deadlineDays } = value;
  function choose(chosen: string): void {
    const [, choice] = CHOICES.find(([, choice]) => identity(choice) === chosen) as [Phrase, Choice];
    const keepsPeople = approver.kind === "people" && choice.approver.kind === "people";
    onChange({ ...value, ...choice, ...(keepsPeople && { approver }) });
  }
  return (
    <Clause lead={lead} removal={t("Remove this step")} onRemove={onRemove}>
      <Select
        aria-label={t("Approver")}
        value={identity(value)}
        onChange={(event) => choose(event.target.value)}
      >
        <LabelledOptions entries={CHOICES.map(([words, choice]) => [identity(choice), words])} />
      </Select>
      {approver.kind === "people" && (
        <PeopleChips
          label={t("Add an approver")}
          values={approver.people}
          onChange={(people) => onChange({ ...value, approver: { ...approver, people } })}
        />
      )}
      <div className="flex items-center gap-2 text-soft">
        {t("within")}
        <Field name={`${path}.deadlineDays`} label={t("Days to answer")} hideLabel>
          <Input
            type="number"
            min={1}
            max={90}
            className="figure w-16"
            value={deadlineDays || ""}
            onChange={(event) => onChange({ ...value, deadlineDays: Number(event.target.value) })}
          />
        </Field>
        {t("{count, plural, one {day} other {days}}", { count: deadlineDays })}
      </div>
      <FieldError name={`${path}.approver`} />
      <FieldError name={`${path}.approver.people`} />
    </Clause>
  );
}
