import type { ReactNode } from "react";
import { listCurrencies } from "@/lib/money/currencies";
import type { ColumnNames, StatementOptions } from "@/lib/statements/reader/options";
import { useCompany } from "../data/api";
import { ColumnChoice } from "../spreadsheets/import-parts";
import { Field, Options, Select } from "../ui/field";

const CURRENCIES = listCurrencies().map(({ code }) => code);

const CHOICES = {
  dateOrder: ["Dates", { dmy: "Day first, as 31/12", mdy: "Month first, as 12/31" }],
  spendIs: ["Spending is written as", { positive: "Positive", negative: "Negative" }],
  decimalMark: ["Decimals", { ".": "Point, as 1,234.56", ",": "Comma, as 1.234,56" }],
} as const;

interface StatementOptionsProps {
  headers: string[];
  options: StatementOptions;
  asked: string[];
  onChange(change: StatementOptions): void;
}

/** How the file is being read, for the person to correct. */
export function StatementOptionFields({
  headers,
  options,
  asked,
  onChange,
}: StatementOptionsProps): ReactNode {
  const { currency } = useCompany();
  const columns = options.columns ?? {};
  const split = columns.debit !== undefined || columns.credit !== undefined;
  function column(field: keyof ColumnNames, label: string, none?: string): ReactNode {
    // One amount column and a debit and credit pair are alternatives.
    const replaced =
      field === "amount"
        ? { debit: undefined, credit: undefined }
        : field === "debit" || field === "credit"
          ? { amount: undefined }
          : {};
    const choose = (header: string): void =>
      onChange({ columns: { ...columns, ...replaced, [field]: header || undefined } });
    return <ColumnChoice {...{ field, label, headers, none }} value={columns[field]} onChange={choose} />;
  }
  return (
    <div className="grid gap-4 sm:grid-cols-3">
      {headers.length > 0 && (
        <>
          {column("date", "Date column")}
          {column("merchant", "Merchant column")}
          {column("amount", "Amount column", split ? "Debit and credit" : undefined)}
          {(split || asked.includes("columns.amount")) && (
            <>
              {column("debit", split ? "Debit column" : "Or a debit column")}
              {column("credit", "Credit column")}
            </>
          )}
        </>
      )}
      {Object.entries(CHOICES).map(([option, [label, choices]]) => {
        const value = options[option as keyof typeof CHOICES];
        if (value === undefined && !asked.includes(option)) return null;
        return (
          <Field key={option} name={option} label={label}>
            <Select
              value={value ?? ""}
              onChange={(event) => onChange({ [option]: event.target.value || undefined })}
            >
              {!value && <option value="">Choose…</option>}
              {Object.entries(choices).map(([choice, words]) => (
                <option key={choice} value={choice}>
                  {words}
                </option>
              ))}
            </Select>
          </Field>
        );
      })}
      <Field name="currency" label="Currency, where not stated">
        <Select
          value={options.currency ?? currency}
          onChange={(event) => onChange({ currency: event.target.value })}
        >
          <Options values={CURRENCIES} />
        </Select>
      </Field>
    </div>
  );
}
