import { recordActivity } from "@/lib/audit/record-activity";
import { changeCompany } from "@/lib/company/change-company";
import type { Person } from "@/lib/company/directory";
import { allow, isFinance } from "@/lib/company/permissions";
import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { type RatesSaved, rateSchema } from "./schema";
import { storeRates } from "./store-rates";

export function requireRateSetter(person: Person): void {
  allow(isFinance(person), t("Only finance can set exchange rates."));
}

/** Sets a day's or a month's rate. Lines that already have a rate keep theirs. */
export function setRate(caller: Person, input: unknown): Promise<RatesSaved> {
  return changeCompany(caller, async ({ actor, directory }) => {
    requireRateSetter(actor);
    const { date, currency, rate } = parseInput(rateSchema, input);
    if (currency === directory.currency.code)
      throw invalidField("currency", t("{currency} is the company's own currency.", { currency }));
    const when =
      date.length === "YYYY-MM".length
        ? ({ date: `${date}-01`, source: "monthly" } as const)
        : ({ date, source: "daily" } as const);
    await recordActivity("rate_set", actor.id, {
      subject: phrase("{currency} at {rate} for {day}", { currency, rate, day: { day: date } }),
    });
    return storeRates(directory, [{ currency, rate, ...when }], actor.id);
  });
}
