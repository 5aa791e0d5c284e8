import { changesBetween, recordActivity } from "@/lib/audit/record-activity";
import { t } from "@/lib/language/translate";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { changeCompany } from "./change-company";
import { changeCurrency } from "./change-currency";
import type { Person } from "./directory";
import { getCompany } from "./get-company";
import { allow, isAdmin } from "./permissions";
import { type CompanyView, settingsChangeSchema } from "./schema";
import { startRequiringSignOn } from "./sign-on-rule";

export async function updateSettings(caller: Person, input: unknown): Promise<CompanyView> {
  await changeCompany(caller, async (scope) => {
    const { actor, directory } = scope;
    allow(isAdmin(actor), t("Only an admin can change the company's settings."));
    const { seen, conversionRate, ...change } = parseInput(settingsChangeSchema, input);
    const { name, timeZone, smallCompany, fetchEcbRates, requireSignOn } = directory;
    const before = {
      name,
      timeZone,
      smallCompany,
      fetchEcbRates,
      requireSignOn,
      currency: directory.currency.code,
    };
    requireAsSeen(seen, before);
    if (change.currency && change.currency !== before.currency)
      await changeCurrency(scope, change.currency, conversionRate);
    if (change.requireSignOn && !requireSignOn) await startRequiringSignOn(actor);
    // Another time zone can make it another day, and so start or end a delegation.
    await db().company.updateMany({ data: { ...change, ...(change.timeZone && { routedOn: "" }) } });
    const changes = changesBetween(before, { ...before, ...change });
    if (changes.length > 0) await recordActivity("settings_changed", actor.id, { subject: name, changes });
  });
  return getCompany();
}
