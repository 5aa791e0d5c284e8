import { changesBetween, recordActivity } from "@/lib/audit/record-activity";
import { t } from "@/lib/language/translate";
import { parseDecimal, toDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { convertPolicy } from "@/lib/policy/core/convert";
import { storePolicy } from "@/lib/policy/publish-policy";
import { changeCompany } from "./change-company";
import type { Scope } from "./command";
import { type Person, policyOf } from "./directory";
import { getCompany, isCurrencyLocked } from "./get-company";
import { allow, isAdmin } from "./permissions";
import { type CompanyView, settingsChangeSchema } from "./schema";

/** Limits keep their figures: 1,000 dollars becomes 1,000 yen, whatever the currencies' decimals. */
async function restateAmounts(scope: Scope, code: string): Promise<void> {
  if (await isCurrencyLocked()) {
    throw invalidField("currency", t("The currency cannot change once a request has been submitted."));
  }
  const restate = (minor: number): number => {
    const figure = toDecimal(minor, scope.directory.currency);
    const reading = parseDecimal(figure, currencyOf(code));
    if ("minor" in reading) return reading.minor;
    throw invalidField(
      "currency",
      t("A limit or budget of {figure} does not fit. {cause}", { figure, cause: reading.error }),
    );
  };
  await storePolicy(scope, convertPolicy(policyOf(scope.directory), { amount: restate }));
  for (const { id, amount } of scope.directory.budgets) {
    await db().budget.update({ where: { id }, data: { amount: restate(amount) } });
  }
  for (const { id, cap } of scope.directory.categories) {
    if (cap !== null) await db().category.update({ where: { id }, data: { cap: restate(cap) } });
  }
  // They convert into the old currency.
  await db().rate.deleteMany();
}

export async function updateSettings(caller: Person, input: unknown): Promise<CompanyView> {
  await changeCompany(caller, async (scope) => {
    const { actor, directory } = scope;
    allow(isAdmin(actor), t("Only an admin can change the company's settings."));
    const change = parseInput(settingsChangeSchema, input);
    const { name, timeZone, smallCompany, fetchEcbRates } = directory;
    const before = { name, timeZone, smallCompany, fetchEcbRates, currency: directory.currency.code };
    if (change.currency && change.currency !== before.currency) await restateAmounts(scope, change.currency);
    // Another time zone can make it another day, and so start or end a delegation.
    await db().company.updateMany({ data: { ...change, ...(change.timeZone && { routedOn: "" }) } });
    const changes = changesBetween(before, { ...before, ...change });
    if (changes.length > 0) await recordActivity("settings_changed", actor.id, { subject: name, changes });
  });
  return getCompany();
}
