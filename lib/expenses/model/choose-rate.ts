import { daysBetween } from "@/lib/platform/clock";
import type { RateSource } from "@/prisma/generated/enums";

export interface StoredRate {
  currency: string;
  date: string;
  source: RateSource;
  rate: string;
  setById: string | null;
  replaced?: string[];
}

/** From one ECB rate to the next at its longest, over Easter. */
export const LONGEST_GAP_DAYS = 5;

/** The day's own rate or, at a weekend, Friday's. */
function forDay(rates: StoredRate[], date: string): StoredRate | undefined {
  const sinceFriday = { 6: 1, 0: 2 }[new Date(date).getUTCDay()] ?? 0;
  return rates.findLast((rate) => rate.date <= date && daysBetween(rate.date, date) <= sinceFriday);
}

/** A day that the ECB skipped is a holiday only if its rates go on just after. Otherwise the file has ended. */
function overHoliday(rates: StoredRate[], date: string): StoredRate | undefined {
  const last = rates.findLast((rate) => rate.date < date);
  const next = rates.find((rate) => rate.date > date);
  return last && next && daysBetween(last.date, next.date) <= LONGEST_GAP_DAYS ? last : undefined;
}

/** Picks from one currency's rates, oldest first: finance's for the day, then for the month, then the ECB's. */
export function chooseRate(rates: StoredRate[], date: string): StoredRate | undefined {
  const from = (source: RateSource): StoredRate[] => rates.filter((rate) => rate.source === source);
  return (
    forDay(from("daily"), date) ??
    from("monthly").find((rate) => rate.date.slice(0, 7) === date.slice(0, 7)) ??
    forDay(from("ecb"), date) ??
    overHoliday(from("ecb"), date)
  );
}
