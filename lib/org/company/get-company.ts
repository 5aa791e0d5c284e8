import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { loadDirectory } from "./load-directory";
import type { CompanyView } from "./schema";

/** Stored amounts are in the company's currency, so it locks at the first submission. */
export async function isCurrencyLocked(): Promise<boolean> {
  return (await db().request.findFirst({ select: { id: true } })) !== null;
}

export async function getCompany(): Promise<CompanyView> {
  const {
    name,
    currency,
    timeZone,
    smallCompany,
    fetchEcbRates,
    requireSignOn,
    categories,
    allowances,
    departments,
  } = await loadDirectory();
  return {
    name,
    currency: currency.code,
    currencyDigits: currency.digits,
    currencyLocked: await isCurrencyLocked(),
    sendsMail: config().mail !== undefined,
    timeZone,
    smallCompany,
    fetchEcbRates,
    requireSignOn,
    signOnProvider: config().oidc?.name ?? null,
    allowances,
    categories: categories.filter(({ archived }) => !archived).map((category) => category.name),
    departments: departments.map((department) => department.name),
  };
}
