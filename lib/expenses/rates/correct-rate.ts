import { phrase, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import type { Person } from "@/lib/org/company/directory";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { ratesFor } from "../facts/convert-lines";
import type { StoredRate } from "../model/choose-rate";
import { repaidLines } from "../model/record";
import { nearestRate, type RateKey, rateIdOf, requireRate } from "../store/find-rate";
import { convertAgain } from "./convert-again";
import { finishRateChange, noteRateChange } from "./rate-changes";
import { type RateCorrected, rateCorrectionSchema } from "./schema";
import { requirePlausible, requireRateSetter } from "./set-rate";
import { selectRequestsInOpenPayouts, type WrongRate } from "./store";
import { requestsConvertedAt, wrongRate } from "./wrong-rate";

function inOpenPayout(number: number): Problem {
  return new Problem(
    "conflict",
    t("Request #{number} is in an open payout at this rate. Cancel that payout, or mark it paid, first.", {
      number,
    }),
  );
}

/** A payout in the rate's currency converted its requests' other currencies with it. */
async function refuseIfPayoutUsed(wrong: StoredRate): Promise<void> {
  const held = await selectRequestsInOpenPayouts(wrong);
  const converted = held.flatMap((request) =>
    repaidLines(request)
      .filter(({ currency }) => currency !== wrong.currency)
      .map(({ date }) => ({ number: request.number, currency: wrong.currency, date, rate: null })),
  );
  const rateOf = await ratesFor(converted);
  const used = converted.find((line) => {
    const chosen = rateOf(line);
    return chosen && rateIdOf(chosen) === rateIdOf(wrong);
  });
  if (used) throw inOpenPayout(used.number);
}

/** `change` stores the right rate, and resolves to the wrong one. Its requests are converted again afterwards. */
async function replaceRate(
  caller: Person,
  change: (actor: Person) => Promise<WrongRate>,
): Promise<RateCorrected> {
  const { wrong, noteId } = await changeCompany(caller, async ({ actor }) => {
    requireRateSetter(actor);
    const wrong = await change(actor);
    const [held] = await requestsConvertedAt(wrong, true);
    if (held) throw inOpenPayout(held.number);
    return { wrong, noteId: await noteRateChange(actor.id, wrong) };
  });
  return finishRateChange(noteId, convertAgain(wrong, caller.id));
}

function whereRate({ currency, date, source }: RateKey): Omit<RateKey, "date"> & { date: Date } {
  return { currency, date: new Date(date), source };
}

const dayOf = ({ date, source }: RateKey): { day: string } => ({
  day: source === "monthly" ? date.slice(0, 7) : date,
});

/** Replaces a rate that was wrong. Unpaid requests that used it are converted again, and go to a person. */
export function correctRate(caller: Person, id: string, input: unknown): Promise<RateCorrected> {
  return replaceRate(caller, async (actor) => {
    const { rate, confirmed, seen } = parseInput(rateCorrectionSchema, input);
    const wrong = await requireRate(id);
    requireAsSeen(seen, { rate: wrong.rate });
    // Lines may still hold a value that this one replaced.
    if (rate === wrong.rate) return wrongRate(wrong, rate);
    if (!confirmed) requirePlausible(rate, await nearestRate(wrong, wrong));
    await refuseIfPayoutUsed(wrong);
    await db().rate.updateMany({
      where: whereRate(wrong),
      data: { rate, setById: actor.id, replaced: { push: wrong.rate } },
    });
    await recordActivity("rate_changed", actor.id, {
      subject: phrase("corrected the {currency} rate for {day} from {wrong} to {rate}", {
        currency: wrong.currency,
        day: dayOf(wrong),
        wrong: wrong.rate,
        rate,
      }),
    });
    return wrongRate(wrong, rate);
  });
}

/** Unpaid requests that used it take the next rate that applies, or wait for one. */
export function deleteRate(caller: Person, id: string, seenRate?: string): Promise<RateCorrected> {
  return replaceRate(caller, async (actor) => {
    const wrong = await requireRate(id);
    if (seenRate) requireAsSeen({ rate: seenRate }, { rate: wrong.rate });
    await refuseIfPayoutUsed(wrong);
    await db().rate.deleteMany({ where: whereRate(wrong) });
    await recordActivity("rate_changed", actor.id, {
      subject: phrase("deleted the {currency} rate of {rate} for {day}", {
        currency: wrong.currency,
        day: dayOf(wrong),
        rate: wrong.rate,
      }),
    });
    return wrongRate(wrong, null);
  });
}
