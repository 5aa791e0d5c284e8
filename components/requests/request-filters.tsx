import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatDecimal } from "@/lib/money/format-money";
import { NONE } from "@/lib/reports/bands";
import { useCompany, useCurrency } from "../data/api";
import { PersonSelect } from "../people/person-select";
import { useLocale } from "../shell/locale";
import { Button } from "../ui/button";
import { AmountInput, Field, Input, Options, Select } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { withAmounts } from "../ui/read-amounts";
import type { FilterName } from "./requests-query";
import { STATUSES } from "./status";

type Filters = Record<FilterName, string>;

interface FiltersProps {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
}

const OFFERED = ["pending", "changes_requested", "approved", "paid", "rejected", "withdrawn"] as const;

/** Every filter that has no control of its own in the bar. */
const LABELS: Omit<Filters, "q" | "status"> = {
  kind: "Kind",
  requester: "Person",
  department: "Department",
  category: "Category",
  from: "From",
  to: "To",
  min: "At least",
  max: "At most",
  waitingOn: "Waiting on",
  waited: "Waited",
  took: "Took",
  decidedFrom: "Decided from",
  decidedTo: "Decided to",
};

function MoreFilters({ filters, onChange, onClose }: FiltersProps & { onClose(): void }): ReactNode {
  const { categories, departments } = useCompany();
  const locale = useLocale();
  const currency = useCurrency();
  return (
    <FormDialog
      title="Filter requests"
      description="Dates are those of the expenses, and amounts are a request's total."
      confirm="Apply"
      submit={async (values) => ({
        ok: true,
        value: withAmounts(locale, currency, (read) => ({
          ...values,
          min: values.min?.trim() && read("min", values.min),
          max: values.max?.trim() && read("max", values.max),
        })),
      })}
      onDone={(change) => {
        onChange(change);
        onClose();
      }}
      onClose={onClose}
    >
      <Field name="requester" label={LABELS.requester}>
        <PersonSelect none="Anyone" defaultValue={filters.requester} />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        {Object.entries({ category: categories, department: departments }).map(([name, values]) => (
          <Field key={name} name={name} label={LABELS[name as "category"]}>
            <Select defaultValue={filters[name as FilterName]}>
              <Options values={values} none="Any" keep={filters[name as FilterName]} />
            </Select>
          </Field>
        ))}
        {(["from", "to"] as const).map((name) => (
          <Field key={name} name={name} label={LABELS[name]}>
            <Input type="date" defaultValue={filters[name]} />
          </Field>
        ))}
        {(["min", "max"] as const).map((name) => (
          <Field key={name} name={name} label={LABELS[name]}>
            <AmountInput
              currency={currency.code}
              defaultValue={filters[name] && formatDecimal(filters[name], locale)}
            />
          </Field>
        ))}
      </div>
    </FormDialog>
  );
}

export function RequestFilters({
  filters,
  onChange,
  children,
}: FiltersProps & { children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const { q, status } = filters;
  const active = Object.entries(LABELS).filter(([name]) => filters[name as FilterName]);
  const statusName = (value: string): string => STATUSES[value as keyof typeof STATUSES]?.label ?? value;
  return (
    <search className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <Input
          type="search"
          aria-label="Search requests"
          placeholder="Search"
          maxLength={200}
          value={q}
          onChange={(event) => onChange({ q: event.target.value })}
          className="flex-1 basis-36 md:max-w-72"
        />
        <Select
          aria-label="Status"
          value={status}
          onChange={(event) => onChange({ status: event.target.value })}
          className="max-w-44!"
        >
          <option value="">Any status</option>
          {[...new Set([...OFFERED, status])].filter(Boolean).map((value) => (
            <option key={value} value={value}>
              {value.split(",").map(statusName).join(" or ")}
            </option>
          ))}
        </Select>
        <Button icon={ListFilter} className="mr-auto md:h-9" onClick={() => setOpen(true)}>
          Filter
        </Button>
        {children}
      </div>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {active.map(([name, label]) => {
          const value = filters[name as FilterName];
          return (
            <button
              key={name}
              type="button"
              onClick={() => onChange({ [name]: "" })}
              className="flex min-h-7 items-center gap-1.5 rounded-lg bg-accent-wash px-2 text-[13px] text-accent"
            >
              {label}:{" "}
              {value === NONE
                ? "none"
                : /^(kind|waited|took)$/.test(name)
                  ? value.replaceAll("_", " ")
                  : value}{" "}
              <X aria-label="Remove" className="size-3.5" />
            </button>
          );
        })}
      </div>
      {open && <MoreFilters filters={filters} onChange={onChange} onClose={() => setOpen(false)} />}
    </search>
  );
}
