import { sortByName } from "@/lib/language";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { presentField } from "./fields";
import { loadDirectory } from "./load-directory";
import type { CompanyView } from "./schema";

/** Stored amounts are in the company's currency, so it locks at the first submission. */
export async function isCurrencyLocked(): Promise<boolean> {
  const first = { select: { id: true } } as const;
  // An advance is booked with no request.
  return ((await db().request.findFirst(first)) ?? (await db().journalEntry.findFirst(first))) !== null;
}

export async function getCompany(): Promise<CompanyView> {
  const directory = await loadDirectory();
  return {
    name: directory.name,
    currency: directory.currency.code,
    currencyDigits: directory.currency.digits,
    currencyLocked: await isCurrencyLocked(),
    sendsMail: config().mail !== undefined,
    timeZone: directory.timeZone,
    smallCompany: directory.smallCompany,
    fetchEcbRates: directory.fetchEcbRates,
    requireSignOn: directory.requireSignOn,
    signOnProvider: config().oidc?.name ?? null,
    allowances: sortByName(directory.allowances),
    taxCodes: sortByName(directory.taxCodes)
      .filter(({ archived }) => !archived)
      .map(({ name, rate }) => ({ name, rate })),
    fields: directory.fields.map((field) => presentField(directory, field)),
    receiptsAddress: config().mailbox?.address ?? null,
    categories: sortByName(directory.categories)
      .filter(({ archived }) => !archived)
      .map(({ name }) => name),
    departments: sortByName(directory.departments).map(({ name }) => name),
  };
}
