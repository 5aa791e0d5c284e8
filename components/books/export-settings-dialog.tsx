"use client";

import type { ReactNode } from "react";
import { setExportSettingsAction } from "@/app/(dashboard)/books/actions";
import { say, type Text, t } from "@/lib/language";
import type { ExportSettings } from "@/lib/ledger/exports/schema";
import { useFreshOnOpen } from "../data/use-fresh-on-open";
import { Field, LabelledOptions, Textarea } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { InputField, SelectField } from "../ui/labelled-fields";
import { DATE_ORDERS, EXPORT_SETTING_NAMES, monthName } from "./export-setting-names";

type Name = keyof ExportSettings;

const NUMBERS = ["datevConsultantNumber", "datevClientNumber", "datevFiscalYearStart", "datevAccountLength"];

/** What is not understood is sent as it is, for the server to refuse at its field. */
function readSetting(name: string, typed: string): unknown {
  const value = typed.trim();
  if (name.endsWith("Accounts")) {
    const lines = value.split("\n").filter((line) => line.trim());
    return Object.fromEntries(
      lines.map((line) => line.split("=")).map(([code = "", ...rest]) => [code.trim(), rest.join("=")]),
    );
  }
  if (NUMBERS.includes(name) && /^\d+$/.test(value)) return Number(value);
  return value || null;
}

function System({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="grid gap-4 sm:grid-cols-2">
      <legend className="mb-3 font-semibold">{name}</legend>
      {children}
    </fieldset>
  );
}

export function ExportSettingsDialog({ onClose }: { onClose(): void }): ReactNode {
  const settings = useFreshOnOpen("/journal/export-settings");
  const fields = useFreshOnOpen("/fields")?.items;
  if (!settings || !fields) return null;
  const shown = (name: Name): string => String(settings[name] ?? "");
  const labelOf = (name: Name): string => say(EXPORT_SETTING_NAMES[name]);
  const input = (name: Name, hint?: string): ReactNode => (
    <InputField
      {...{ name, hint }}
      label={labelOf(name)}
      autoComplete="off"
      inputMode={NUMBERS.includes(name) ? "numeric" : undefined}
      defaultValue={shown(name)}
    />
  );
  const select = (name: Name, entries: [string | number, Text][]): ReactNode => (
    <SelectField name={name} label={labelOf(name)} defaultValue={shown(name)}>
      <LabelledOptions entries={entries} />
    </SelectField>
  );
  const dateOrder = (name: Name): ReactNode => select(name, Object.entries(DATE_ORDERS));
  const source = (name: Name): ReactNode => {
    // A field that is chosen stays on offer after it has been renamed.
    const names = new Set([
      ...fields.map((field) => field.name),
      ...(/^field:(.+)/.exec(shown(name))?.slice(1) ?? []),
    ]);
    return select(name, [
      ["", t("None")],
      ["department", t("Department")],
      ...[...names].map((field): [string, string] => [`field:${field}`, field]),
    ]);
  };
  const accounts = (name: Extract<Name, `${string}Accounts`>, hint: string): ReactNode => (
    <Field name={name} label={labelOf(name)} hint={hint} className="sm:col-span-2">
      <Textarea
        defaultValue={Object.entries(settings[name])
          .map((pair) => pair.join(" = "))
          .join("\n")}
      />
    </Field>
  );
  const months = Array.from({ length: 12 }, (_, index): [number, string] => [
    index + 1,
    monthName(index + 1),
  ]);
  return (
    <FormDialog
      title={t("Export settings")}
      description={t("Fill in only the accounting system that you use.")}
      confirm={t("Save")}
      stickyFooter
      submit={(values) =>
        setExportSettingsAction({
          ...Object.fromEntries(
            Object.entries(values).map(([name, value]) => [name, readSetting(name, value)]),
          ),
          seen: settings,
        })
      }
      onClose={onClose}
    >
      <System name="Xero">
        {input("xeroNoTaxRate", t("Its name in Xero, such as No VAT."))}
        {dateOrder("xeroDateOrder")}
        {source("xeroTracking1")}
        {input("xeroTrackingName1")}
        {source("xeroTracking2")}
        {input("xeroTrackingName2")}
        {accounts(
          "xeroAccounts",
          t("One on each line: the code here, then the code in Xero, as 1000 = 855."),
        )}
      </System>
      <System name="QuickBooks Online">
        {input("quickbooksSupplier", t("Leave it empty to use each person's name."))}
        {dateOrder("quickbooksDateOrder")}
        {source("quickbooksClass")}
        {source("quickbooksLocation")}
        {accounts(
          "quickbooksAccounts",
          t("One on each line: the code here, then the name in QuickBooks, as 6300 = Travel:Meals."),
        )}
      </System>
      <System name="DATEV">
        {input("datevConsultantNumber", t("Your tax adviser's Beraternummer."))}
        {input("datevClientNumber", t("Your Mandantennummer."))}
        {select("datevFiscalYearStart", months)}
        {input("datevAccountLength")}
        {source("datevCostCentre1")}
        {source("datevCostCentre2")}
        {accounts(
          "datevAccounts",
          t("One on each line: the code here, then the number in DATEV, as 6300 = 4650."),
        )}
      </System>
    </FormDialog>
  );
}
