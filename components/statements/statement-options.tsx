import type { ReactNode } from "react";
import { useState } from "react";
import type { ColumnNames, Marks, StatementOptions } from "@/lib/intake/statements/options";
import { phrase, say, t } from "@/lib/language";
import { useCompany } from "../data/api";
import { ColumnChoice } from "../spreadsheets/import-parts";
import { CurrencyOptions } from "../ui/currency-options";
import { SelectField } from "../ui/labelled-fields";

const CHOICES = {
  dateOrder: [phrase("Dates"), { dmy: phrase("Day first, as 31/12"), mdy: phrase("Month first, as 12/31") }],
  spendIs: [phrase("Spending is written as"), { positive: phrase("Positive"), negative: phrase("Negative") }],
  decimalMark: [phrase("Decimals"), { ".": phrase("Point, as 1,234.56"), ",": phrase("Comma, as 1.234,56") }],
  amountUnit: [
    phrase("Amounts with no decimals"),
    { major: phrase("Whole: 1250 is 1,250.00"), minor: phrase("In cents: 1250 is 12.50") },
  ],
  fees: [
    phrase("Fees"),
    { included: phrase("Already in the amount"), added: phrase("Add them to the amount") },
  ],
} as const;

const MEANINGS = {
  keep: phrase("Keep as they are"),
  refund: phrase("Count as refunds"),
  skip: phrase("Leave out"),
};

interface StatementOptionsProps {
  headers: string[];
  options: StatementOptions;
  asked: string[];
  /** The file is of many cards, so it must say which each row is of. */
  hasCards?: boolean;
  /** The guesses gave no rows, or were refused. */
  failed: boolean;
  onChange(change: StatementOptions): void;
}

/** How the file is being read, for the person to correct. */
export function StatementOptionFields({
  headers,
  options,
  asked,
  hasCards,
  failed,
  onChange,
}: StatementOptionsProps): ReactNode {
  const { currency } = useCompany();
  // Once opened for a question, the choices stay open after it is answered.
  const [open, setOpen] = useState(false);
  if (!open && (failed || asked.length > 0)) setOpen(true);
  const columns = options.columns ?? {};
  const asksCurrency = asked.includes("currency") && !options.currency;
  const split = columns.debit !== undefined || columns.credit !== undefined;
  const marks = options.marks ?? {};
  const askedMarks = asked.flatMap((option) => (option.startsWith("marks.") ? option.slice(6) : []));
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
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="py-1 font-medium">{t("Change how the file is read")}</summary>
      <div className="mt-3 grid gap-4 sm:grid-cols-3">
        {headers.length > 0 && (
          <>
            {column("date", t("Date column"))}
            {column("merchant", t("Merchant column"))}
            {column("amount", t("Amount column"), split ? t("Debit and credit") : undefined)}
            {(hasCards || columns.card) && column("card", t("Card number column"))}
            {(split || asked.includes("columns.amount")) && (
              <>
                {column("debit", split ? t("Debit column") : t("Or a debit column"))}
                {column("credit", t("Credit column"))}
              </>
            )}
          </>
        )}
        {Object.entries(CHOICES).map(([option, [label, choices]]) => {
          const value = options[option as keyof typeof CHOICES];
          if (value === undefined && !asked.includes(option)) return null;
          return (
            <SelectField
              key={option}
              name={option}
              label={say(label)}
              value={value ?? ""}
              onChange={(event) => onChange({ [option]: event.target.value || undefined })}
            >
              {!value && <option value="">{t("Choose…")}</option>}
              {Object.entries(choices).map(([choice, words]) => (
                <option key={choice} value={choice}>
                  {say(words)}
                </option>
              ))}
            </SelectField>
          );
        })}
        {[...new Set([...Object.keys(marks), ...askedMarks])].sort().map((mark) => (
          <SelectField
            key={mark}
            name={`marks.${mark}`}
            label={t("Rows with {mark}", { mark })}
            value={marks[mark] ?? ""}
            onChange={({ target }) =>
              onChange({ marks: { ...marks, [mark]: target.value as Marks[string] } })
            }
          >
            {!marks[mark] && <option value="">{t("Choose…")}</option>}
            {Object.entries(MEANINGS).map(([meaning, words]) => (
              <option key={meaning} value={meaning}>
                {say(words)}
              </option>
            ))}
          </SelectField>
        ))}
        <SelectField
          name="currency"
          label={t("Currency, where not stated")}
          value={asksCurrency ? "" : (options.currency ?? currency)}
          onChange={(event) => onChange({ currency: event.target.value })}
        >
          <CurrencyOptions none={asksCurrency ? t("Choose…") : undefined} />
        </SelectField>
      </div>
    </details>
  );
}
