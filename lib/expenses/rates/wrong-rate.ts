import { daysBetween } from "@/lib/platform/clock";
import { chooseRate, LONGEST_GAP_DAYS, type StoredRate } from "../model/choose-rate";
import { isPaidFor, type RequestRecord } from "../model/record";
import { drawnFrom } from "../store/pre-approvals";
import { type RatedLine, type RatedRequest, selectRequestsNearRate, type WrongRate } from "./store";

/** `right` is the corrected value, and null when the rate is deleted. */
export function wrongRate(stored: StoredRate, right: string | null): WrongRate {
  return { ...stored, values: [stored.rate, ...(stored.replaced ?? [])].filter((value) => value !== right) };
}

function appliesOn(stored: StoredRate, date: string): boolean {
  const overHoliday =
    stored.source === "ecb" && date >= stored.date && daysBetween(stored.date, date) < LONGEST_GAP_DAYS;
  return overHoliday || chooseRate([stored], date) !== undefined;
}

export function isConvertedAt(wrong: WrongRate, { currency, rate, date }: RatedLine): boolean {
  return currency === wrong.currency && wrong.values.includes(rate ?? "") && appliesOn(wrong, date);
}

export async function requestsConvertedAt(
  wrong: WrongRate,
  onlyInOpenPayouts = false,
): Promise<RatedRequest[]> {
  const near = await selectRequestsNearRate(wrong, onlyInOpenPayouts);
  return near.filter(({ lines }) => lines.some((line) => isConvertedAt(wrong, line)));
}

/** Money has moved on it, or claims rest on it. */
export async function mustKeepItsRate(request: RequestRecord): Promise<boolean> {
  return isPaidFor(request) || (request.kind === "pre_approval" && (await drawnFrom([request.id]))[0] !== 0);
}
