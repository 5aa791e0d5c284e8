import type { z } from "zod";
import { phrase, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import type { CompanySettings, Person } from "@/lib/org/company/directory";
import { allow, isFinance } from "@/lib/org/company/permissions";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import type { StoredRate } from "../model/choose-rate";
import { findRate, nearestRate, type RateKey, rateKeyOf, timesApart } from "../store/find-rate";
import { finishRateChange, noteRateChange } from "./rate-changes";
import { resumeWaiting } from "./resume-waiting";
import { type RatesSaved, rateSchema } from "./schema";
import { upsertRates } from "./store";

// No currency moves this far, so it is a slipped decimal point or a rate the wrong way round.
const IMPLAUSIBLE_TIMES = 5;

export function requireRateSetter(person: Person): void {
  allow(isFinance(person), t("Only finance can set exchange rates."));
}

export function requirePlausible(rate: string, lastKnown: StoredRate | undefined): void {
  if (!lastKnown || timesApart(rate, lastKnown.rate) < IMPLAUSIBLE_TIMES) return;
  throw invalidField(
    "rate",
    t("{rate} is far from {last}, the {currency} rate for {day}. Check it, and confirm it if it is right.", {
      rate,
      last: lastKnown.rate,
      currency: lastKnown.currency,
      day: { day: lastKnown.date },
    }),
  );
}

/** Where a new rate would be kept, once it is known to replace nothing that its author has not seen. */
export async function placeRate(
  directory: CompanySettings,
  { currency, date, seen }: z.output<typeof rateSchema>,
): Promise<RateKey> {
  if (currency === directory.currency.code)
    throw invalidField("currency", t("{currency} is the company's own currency.", { currency }));
  const key = rateKeyOf(currency, date);
  const { rate } = (await findRate(key)) ?? {};
  if (rate)
    requireAsSeen(
      seen,
      { rate },
      t("{currency} already has the rate {rate} for {day}. To change it, correct it at Rates.", {
        currency,
        rate,
        day: { day: date },
      }),
    );
  return key;
}

/** Sets a day's or a month's rate. Lines that already have a rate keep theirs. */
export async function setRate(caller: Person, input: unknown): Promise<RatesSaved> {
  const { saved, noteId } = await changeCompany(caller, async ({ actor, directory }) => {
    requireRateSetter(actor);
    const given = parseInput(rateSchema, input);
    const { date, currency, rate } = given;
    const key = await placeRate(directory, given);
    if (!given.confirmed) requirePlausible(rate, await nearestRate(key));
    await recordActivity("rate_set", actor.id, {
      subject: phrase("{currency} at {rate} for {day}", { currency, rate, day: { day: date } }),
    });
    return { saved: await upsertRates([{ ...key, rate }], actor.id), noteId: await noteRateChange(actor.id) };
  });
  return { saved, resumed: await finishRateChange(noteId, resumeWaiting(caller.id)) };
}
