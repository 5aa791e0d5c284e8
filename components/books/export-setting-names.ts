import { currentLocale, formatDate, type Phrase, phrase, say, t } from "@/lib/language";
import type { ExportSettings } from "@/lib/ledger/exports/schema";
import type { Activity } from "@/lib/org/company/activity-schema";

/** What the export settings are called, in their dialog and in Activity. */
export const EXPORT_SETTING_NAMES: Record<keyof ExportSettings, Phrase> = {
  xeroNoTaxRate: phrase("Rate for no tax"),
  xeroDateOrder: phrase("Date order"),
  xeroTracking1: phrase("First tracking category"),
  xeroTrackingName1: phrase("First category's name"),
  xeroTracking2: phrase("Second tracking category"),
  xeroTrackingName2: phrase("Second category's name"),
  xeroAccounts: phrase("Accounts that differ"),
  quickbooksSupplier: phrase("Supplier for money owed"),
  quickbooksDateOrder: phrase("Date order"),
  quickbooksClass: phrase("Class"),
  quickbooksLocation: phrase("Location"),
  quickbooksAccounts: phrase("Accounts that differ"),
  datevConsultantNumber: phrase("Consultant number"),
  datevClientNumber: phrase("Client number"),
  datevFiscalYearStart: phrase("Fiscal year starts in"),
  datevAccountLength: phrase("Digits in an account number"),
  datevCostCentre1: phrase("First cost centre"),
  datevCostCentre2: phrase("Second cost centre"),
  datevAccounts: phrase("Accounts that differ"),
};

export const SYSTEM_NAMES = { xero: "Xero", quickbooks: "QuickBooks Online", datev: "DATEV" };

export const DATE_ORDERS = { dmy: phrase("Day, month, year"), mdy: phrase("Month, day, year") };

export function monthName(month: number): string {
  return formatDate(new Date(Date.UTC(2000, month - 1)), currentLocale(), { month: "long", timeZone: "UTC" });
}

function valueInWords(name: string, value: string): string {
  if (value === "none") return value;
  if (name.endsWith("DateOrder")) return say(DATE_ORDERS[value as keyof typeof DATE_ORDERS]);
  if (name === "datevFiscalYearStart") return monthName(Number(value));
  return value === "department" ? t("Department") : value.replace(/^field:/, "");
}

type Change = NonNullable<Activity["changes"]>[number];

/** Activity keeps a setting and its values as the API has them. Any other change is returned as it is. */
export function exportChangeInWords(change: Change): Change {
  const { field, before, after } = change;
  if (!Object.hasOwn(EXPORT_SETTING_NAMES, field)) return change;
  const [, system] = Object.entries(SYSTEM_NAMES).find(([prefix]) => field.startsWith(prefix)) ?? [];
  return {
    field: `${system} · ${say(EXPORT_SETTING_NAMES[field as keyof ExportSettings])}`,
    before: valueInWords(field, before),
    after: valueInWords(field, after),
  };
}
