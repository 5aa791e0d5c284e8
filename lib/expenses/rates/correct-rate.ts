import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import type { Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { daysBetween } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import type { RateSource } from "@/prisma/generated/enums";
import { recheckRequest } from "../commands/recheck-request";
import type { Line } from "../graph/state";
import { chooseRate, LONGEST_GAP_DAYS, type StoredRate } from "../model/choose-rate";
import { isPaidFor, type RequestRecord } from "../model/record";
import { nearestRate, type RateKey, requireRate } from "../store/find-rate";
import { drawnFrom } from "../store/pre-approvals";
import { selectRequests } from "../store/read-requests";
import { saveRequests } from "../store/save-requests";
import { type RateCorrected, rateCorrectionSchema } from "./schema";
import { requirePlausible, requireRateSetter } from "./set-rate";

/** Whether a line was converted at this rate. */
export function isConvertedAt(stored: StoredRate, { currency, rate, date }: Line): boolean {
  if (currency !== stored.currency || rate !== stored.rate) return false;
  const overHoliday =
    stored.source === "ecb" && date >= stored.date && daysBetween(stored.date, date) < LONGEST_GAP_DAYS;
  return overHoliday || chooseRate([stored], date) !== undefined;
}

export async function requestsConvertedAt(stored: StoredRate): Promise<RequestRecord[]> {
  const near = await selectRequests(
    `request r WHERE status <> 'withdrawn' AND id IN (
       SELECT "requestId" FROM request_line WHERE currency = $1 AND rate = $2 AND date BETWEEN $3::date AND $3::date + 31) ORDER BY number`,
    [stored.currency, stored.rate, stored.date],
  );
  return near.filter(({ lines }) => lines.some((line) => isConvertedAt(stored, line)));
}

/** Money has moved on it, or claims rest on it. */
export async function mustKeepItsRate(request: RequestRecord): Promise<boolean> {
  return isPaidFor(request) || (request.kind === "pre_approval" && (await drawnFrom([request.id]))[0] !== 0);
}

/** Converts again the requests that used a rate which has just been corrected or deleted. */
async function reprice({ actor, directory }: Scope, wrong: StoredRate): Promise<RateCorrected> {
  const result: RateCorrected = { repriced: 0, unchanged: [] };
  for (const before of await requestsConvertedAt(wrong)) {
    const { number, status } = before;
    if (before.payoutId && status !== "paid")
      throw new Problem(
        "conflict",
        t(
          "Request #{number} is in an open payout at this rate. Cancel that payout, or mark it paid, first.",
          { number },
        ),
      );
    if (status === "rejected") {
      // Reopening it would bring the wrong rate back.
      await saveRequests(directory, [{ before, after: { ...before, reopenCheckpointId: null }, events: [] }]);
    } else if (await mustKeepItsRate(before)) result.unchanged.push(number);
    else {
      const lines = before.lines.map((line) =>
        isConvertedAt(wrong, line) ? { ...line, rate: null, rateSetBy: null } : line,
      );
      await recheckRequest(directory, before, lines, { type: "rate_corrected", actorId: actor.id });
      result.repriced++;
    }
  }
  return result;
}

function whereRate({ currency, date, source }: RateKey): {
  currency: string;
  date: Date;
  source: RateSource;
} {
  return { currency, date: new Date(date), source };
}

const dayOf = ({ date, source }: RateKey): { day: string } => ({
  day: source === "monthly" ? date.slice(0, 7) : date,
});

/** Replaces a rate that was wrong. Unpaid requests that used it are converted again, and go to a person. */
export function correctRate(caller: Person, id: string, input: unknown): Promise<RateCorrected> {
  return changeCompany(caller, async (scope) => {
    requireRateSetter(scope.actor);
    const { rate, confirmed, seen } = parseInput(rateCorrectionSchema, input);
    const wrong = await requireRate(id);
    requireAsSeen(seen, { rate: wrong.rate });
    if (rate === wrong.rate) return { repriced: 0, unchanged: [] };
    if (!confirmed) requirePlausible(rate, await nearestRate(wrong, wrong));
    await db().rate.updateMany({ where: whereRate(wrong), data: { rate, setById: scope.actor.id } });
    await recordActivity("rate_changed", scope.actor.id, {
      subject: phrase("corrected the {currency} rate for {day} from {wrong} to {rate}", {
        currency: wrong.currency,
        day: dayOf(wrong),
        wrong: wrong.rate,
        rate,
      }),
    });
    return reprice(scope, wrong);
  });
}

/** Unpaid requests that used it take the next rate that applies, or wait for one. */
export function deleteRate(caller: Person, id: string, seenRate?: string): Promise<RateCorrected> {
  return changeCompany(caller, async (scope) => {
    requireRateSetter(scope.actor);
    const wrong = await requireRate(id);
    if (seenRate) requireAsSeen({ rate: seenRate }, { rate: wrong.rate });
    await db().rate.deleteMany({ where: whereRate(wrong) });
    await recordActivity("rate_changed", scope.actor.id, {
      subject: phrase("deleted the {currency} rate of {rate} for {day}", {
        currency: wrong.currency,
        day: dayOf(wrong),
        rate: wrong.rate,
      }),
    });
    return reprice(scope, wrong);
  });
}
