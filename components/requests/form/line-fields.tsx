import { Trash2 } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { useCompany } from "../../data/api";
import { IconButton } from "../../ui/button";
import { AmountInput, Field, Input, Options, Select } from "../../ui/field";
import type { DraftLine } from "./draft";

interface LineFieldsProps {
  line: DraftLine;
  index: number;
  onChange(line: DraftLine): void;
  /** Absent for the only line. */
  onRemove?(): void;
}

type Binding = { value: string; onChange(event: ChangeEvent<HTMLInputElement | HTMLSelectElement>): void };

export function LineFields({ line, index, onChange, onRemove }: LineFieldsProps): ReactNode {
  const { currency, categories } = useCompany();
  const bind = (field: keyof DraftLine): Binding => ({
    value: line[field],
    onChange: (event) => onChange({ ...line, [field]: event.target.value }),
  });
  return (
    <fieldset aria-label={`Line ${index + 1}`} className="panel grid min-w-0 grid-cols-2 gap-x-3 gap-y-4 p-4">
      {onRemove && (
        <div className="col-span-2 -my-2 -mr-2 flex items-center justify-between font-medium text-soft text-xs">
          Line {index + 1}
          <IconButton icon={Trash2} label={`Remove line ${index + 1}`} onClick={onRemove} />
        </div>
      )}
      <Field name={`lines.${index}.amount`} label="Amount">
        <AmountInput currency={currency} autoFocus={index > 0 && !line.amount} {...bind("amount")} />
      </Field>
      <Field name={`lines.${index}.date`} label="Date">
        <Input type="date" {...bind("date")} />
      </Field>
      <Field name={`lines.${index}.merchant`} label="Merchant" className="max-sm:col-span-2">
        <Input {...bind("merchant")} />
      </Field>
      <Field name={`lines.${index}.category`} label="Category" className="max-sm:col-span-2">
        <Select {...bind("category")}>
          <Options values={categories} none="No category" />
        </Select>
      </Field>
      <Field name={`lines.${index}.note`} label="Note (optional)" className="col-span-2">
        <Input autoComplete="off" {...bind("note")} />
      </Field>
    </fieldset>
  );
}
