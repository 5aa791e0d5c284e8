import clsx from "clsx";
import type { ChangeEvent, ReactNode } from "react";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import { currentLocale, formatDecimal, type Phrase, phrase, say, t } from "@/lib/language";
import type { Money } from "@/lib/money/amount";
import type { Allowance } from "@/lib/org/company/allowance-schema";
import { allowanceOn } from "@/lib/org/company/directory";
import type { CompanyView } from "@/lib/org/company/schema";
import { perUnit } from "../../company/per-unit";
import { useCompany } from "../../data/api";
import { currencySourceWords } from "../../receipts/currency-source";
import { CurrencyOptions } from "../../ui/currency-options";
import { AmountInput, Field, Input, Options, Select } from "../../ui/field";
import { rich } from "../../ui/rich";
import { Amount } from "../../ui/values";
import { CompanyField } from "../company-field";
import { fieldsFor } from "./draft-line";
import { PerDiemDays } from "./per-diem-days";

export interface LineFieldsProps {
  line: DraftLine;
  index: number;
  focus: boolean;
  /** What the server makes of its amount, once that differs from what is typed. */
  value?: Money;
  onChange(change: Partial<DraftLine>): void;
}

type Typed =
  "amount" | "tax" | "personal" | "allowance" | "quantity" | "merchant" | "category" | "note" | "paidBy";
type Binding = { value: string; onChange(event: ChangeEvent<HTMLInputElement | HTMLSelectElement>): void };

const QUANTITIES: Record<string, Phrase> = {
  km: phrase("Kilometres"),
  mile: phrase("Miles"),
  day: phrase("Days"),
};

/** Choosing a code fills in its rate, which can then be typed over with the receipt's own sum. */
function withTaxCode({ taxCodes }: CompanyView, taxCode: string): Partial<DraftLine> {
  const rate = taxCodes.find(({ name }) => name === taxCode)?.rate;
  return rate ? { taxCode, tax: `${formatDecimal(rate, currentLocale())}%` } : { taxCode };
}

/** Asks for a currency that the receipt does not show, or says what it was taken from. */
function CurrencyNote({ line: { currency, currencyFrom, receiptIds } }: { line: DraftLine }): ReactNode {
  if (currency ? !currencyFrom : receiptIds.length === 0) return null;
  return (
    <p role="status" className="col-span-full -mt-1 text-[13px] text-warn max-sm:-order-2">
      {currencyFrom
        ? t("No currency was found on the receipt, so this is in {source}.", {
            source: currencySourceWords(currency, currencyFrom),
          })
        : t("No currency was found on the receipt. Choose the one that you paid in.")}
    </p>
  );
}

export function LineFields({
  line,
  index,
  focus,
  value,
  awaitsReading,
  onChange,
}: LineFieldsProps & { awaitsReading: boolean }): ReactNode {
  const company = useCompany();
  const { categories, allowances } = company;
  const rateOf = (name: string): Allowance | undefined =>
    allowanceOn(allowances, name, line.date) ?? allowances.find((rate) => rate.name === name);
  const allowance = rateOf(line.allowance);
  const path = `lines.${index}`;
  const bind = (field: Typed): Binding => ({
    value: line[field] ?? "",
    onChange: (event) => onChange({ [field]: event.target.value }),
  });
  // The bank gives a card transaction's amount, currency and payer.
  const fromBank = line.cardLineId !== null;
  const worth =
    value && rich("Comes to {amount}", { amount: <Amount money={value} className="font-medium text-ink" /> });

  return (
    <div className="grid grid-cols-6 gap-3 sm:grid-cols-12">
      {line.allowance ? (
        <>
          <Field
            name={`${path}.allowance`}
            label={t("Rate")}
            hint={worth}
            className="col-span-4 sm:col-span-6"
          >
            <Select
              value={line.allowance}
              onChange={(event) => onChange({ allowance: event.target.value, days: undefined })}
            >
              {!allowance && <option>{line.allowance}</option>}
              {[...new Set(allowances.map(({ name }) => rateOf(name) as Allowance))].map(
                ({ name, rate, currency, unit }) => (
                  <option key={name} value={name} suppressHydrationWarning>
                    {`${name} · ${perUnit(rate, currency, unit)}`}
                  </option>
                ),
              )}
            </Select>
          </Field>
          <Field
            name={`${path}.quantity`}
            label={say(QUANTITIES[allowance?.unit ?? "day"] ?? "")}
            className="col-span-2 sm:col-span-3"
          >
            <Input
              inputMode="decimal"
              autoComplete="off"
              autoFocus={focus}
              className="figure text-right"
              {...bind("quantity")}
            />
          </Field>
        </>
      ) : (
        <>
          <Field name={`${path}.amount`} label={t("Amount")} hint={worth} className="col-span-3">
            <AmountInput autoFocus={focus} readOnly={fromBank} {...bind("amount")} />
          </Field>
          <Field name={`${path}.currency`} label={t("Currency")} className="col-span-3 sm:col-span-2">
            <Select
              disabled={fromBank}
              value={line.currency}
              className={clsx(!line.currency && !awaitsReading && "rounded-lg ring-2 ring-warn")}
              onChange={(event) => onChange({ currency: event.target.value, currencyFrom: undefined })}
            >
              <CurrencyOptions none={line.currency ? undefined : t("Choose")} />
            </Select>
          </Field>
        </>
      )}
      <Field name={`${path}.date`} label={t("Date")} className="col-span-3">
        <Input
          type="date"
          value={line.date}
          onChange={(event) => onChange({ date: event.target.value, dateIsAssumed: false })}
        />
      </Field>
      <Field
        name={`${path}.merchant`}
        label={line.allowance ? (allowance?.unit === "day" ? t("Place") : t("Journey")) : t("Merchant")}
        errorWords={
          line.allowance && !line.merchant.trim()
            ? allowance?.unit === "day"
              ? t("Enter the place.")
              : t("Enter the journey.")
            : undefined
        }
        className={line.allowance ? "col-span-3 sm:col-span-8" : "col-span-6 max-sm:-order-1 sm:col-span-4"}
      >
        <Input {...bind("merchant")} />
      </Field>
      {!awaitsReading && !line.allowance && <CurrencyNote line={line} />}
      <Field
        name={`${path}.category`}
        label={t("Category")}
        className={line.allowance ? "col-span-6 sm:col-span-4" : "col-span-3 sm:col-span-5"}
      >
        <Select {...bind("category")}>
          <Options values={categories} none={t("No category")} keep={line.category} />
        </Select>
      </Field>
      {allowance && (
        <PerDiemDays line={line} path={path} allowance={allowance} onChange={(days) => onChange({ days })} />
      )}
      {!line.allowance && (
        <>
          <Field name={`${path}.tax`} label={t("Tax included")} className="col-span-3 max-sm:order-1">
            <Input
              autoComplete="off"
              placeholder={t("Amount or %")}
              className="figure text-right"
              {...bind("tax")}
            />
          </Field>
          <Field name={`${path}.paidBy`} label={t("Paid by")} className="col-span-3 sm:col-span-4">
            <Select disabled={fromBank && line.paidBy === "company"} {...bind("paidBy")}>
              <option value="employee">{t("Me")}</option>
              <option value="company">{t("Company card")}</option>
            </Select>
          </Field>
          {(company.taxCodes.length > 0 || line.taxCode) && (
            <Field
              name={`${path}.taxCode`}
              label={t("Tax code")}
              className="order-2 col-span-3 sm:col-span-4"
            >
              <Select
                value={line.taxCode ?? ""}
                onChange={(event) => onChange(withTaxCode(company, event.target.value))}
              >
                <Options
                  values={company.taxCodes.map(({ name }) => name)}
                  none={t("None")}
                  keep={line.taxCode}
                />
              </Select>
            </Field>
          )}
          {line.personal !== undefined && (
            <Field
              name={`${path}.personal`}
              label={t("Personal part")}
              className="order-2 col-span-3 sm:col-span-4"
            >
              <AmountInput {...bind("personal")} />
            </Field>
          )}
        </>
      )}
      {fieldsFor(company, line).map((field) => (
        <CompanyField
          key={field.id}
          field={field}
          name={`${path}.fields.${field.name}`}
          isRequired={field.requiredFor.includes(line.category)}
          className={clsx("order-2 sm:col-span-4", field.type === "text" ? "col-span-6" : "col-span-3")}
          value={line.fields?.[field.name] ?? ""}
          onChange={(typed) => onChange({ fields: { ...line.fields, [field.name]: typed } })}
        />
      ))}
      <Field name={`${path}.note`} label={t("Note (optional)")} className="order-2 col-span-full">
        <Input autoComplete="off" {...bind("note")} />
      </Field>
    </div>
  );
}
