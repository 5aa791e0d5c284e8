import { TOTAL_KINDS } from "./amount-labels";
import { addUpFromSubtotal, findAmountPaid, findColumnSums, findGrossAmounts, findSteps } from "./check-sums";
import type { Entry } from "./list-entries";
import { THOUSANDTHS } from "./parse-amounts";

/** The most by which a till rounds to the smallest coin. */
export const COIN_ROUNDING = 0.05 * THOUSANDTHS;

const CLEAR = 0.9;

function copiesOf(entries: Entry[], value: number): Entry[] {
  return entries.filter(({ values }) => values.includes(value));
}

function differsInOneDigit(one: number, other: number): boolean {
  const [digits, others] = [String(one), String(other)];
  return (
    digits.length === others.length && [...digits].filter((digit, at) => digit !== others[at]).length === 1
  );
}

/**
 * A total that is printed once and is in no sum gives way to a look-alike for which two things speak.
 * Where only one does, either may be the misreading, and there is no answer.
 */
export function withDigitMended(entries: Entry[], value: number): number | null {
  const unrounded = entries.filter(({ kind }) => kind !== "rounding");
  const sums = [addUpFromSubtotal(unrounded), findAmountPaid(entries), ...new Set(findGrossAmounts(entries))];
  const [copy, another] = copiesOf(entries, value);
  const isBorneOut =
    [...sums, ...findColumnSums(entries)].some((sum = 0) => Math.abs(sum - value) < COIN_ROUNDING) ||
    findSteps(entries).some(({ to }) => to === value);
  if (!copy || isBorneOut || copy.cells[0]?.exact) return value;
  // Worn print is misread the same way twice, so the change and the tax table together outweigh a copy.
  const [, paid = 0] = sums;
  const taxed = findGrossAmounts(entries).find((gross) => differsInOneDigit(gross, value));
  if (taxed === paid) return paid;
  const isUnclear = copiesOf(entries, value).every(({ cells }) => (cells[0]?.confidence ?? 0) < CLEAR);
  if (another) return taxed && (isUnclear || taxed > value) ? null : value;
  // OCR takes a currency's sign for a digit.
  const unsigned = sums.find(
    (sum) => String(sum) === String(value).slice(1) && /^[4589]/.test(String(value)),
  );
  if (unsigned) return unsigned;
  const isFinal = ({ kind }: Entry): boolean => kind === "card" || TOTAL_KINDS.includes(kind);
  const reach = unrounded.length < entries.length ? COIN_ROUNDING : 1;
  const finals = entries.filter(isFinal).flatMap(({ values }) => values);
  const witnesses = (other: number): number => {
    const isNear = (amount = 0): boolean => amount !== value && Math.abs(amount - other) < reach;
    return sums.filter(isNear).length + Number(finals.some(isNear));
  };
  // Tax or a tip that was not read would explain a total somewhat above the rest.
  const isExplained = (other: number): boolean =>
    value > other && value < 1.3 * other && !findGrossAmounts(entries).includes(other) && other !== sums[1];
  const cards = entries.flatMap(({ kind, values }) => (kind === "card" ? values : []));
  const rivals = [...sums.filter((sum = 0) => !isExplained(sum)), ...cards].filter((other = 0) =>
    differsInOneDigit(other, value),
  );
  return rivals.length === 0 ? value : (rivals.find((sum = 0) => witnesses(sum) > 1) ?? null);
}

/** Another total just below the amount, and a few cents from it, shows a rounding that could not be read. */
function hasRoundedTwin(entries: Entry[], value: number): boolean {
  const next = entries[entries.findLastIndex(({ values }) => values.includes(value)) + 1];
  const isNear = Math.abs((next?.values[0] ?? 0) - value) < 2 * COIN_ROUNDING;
  return isNear && TOTAL_KINDS.includes(next?.kind) && !next?.cells[0]?.exact;
}

/** What a printed rounding makes of an amount that no coins could pay. Null if it leads to no such amount. */
export function afterRounding(entries: Entry[], value: number): number | null {
  const at = entries.findIndex(
    ({ kind, values: [by = 0] }) => kind === "rounding" && by > 0 && by < COIN_ROUNDING,
  );
  const by = entries[at]?.values[0];
  const isPaidAsItIs =
    findAmountPaid(entries) === value || copiesOf(entries, value).some(({ kind }) => kind === "card");
  if (value % COIN_ROUNDING === 0 || isPaidAsItIs) return value;
  if (by === undefined) return hasRoundedTwin(entries, value) ? null : value;
  const rounded = [value + by, value - by].find((sum) => sum % COIN_ROUNDING === 0);
  if (rounded !== undefined && copiesOf(entries.slice(0, at), value).length > 0) return rounded;
  // An invoice may round by a cent to any amount.
  const isExact = copiesOf(entries, value).some(({ cells }) => cells[0]?.exact);
  return isExact || findSteps(entries).some(({ to }) => to === value) ? value : null;
}

/** The lines around a "total" show that it is that of a tax table, or of one part of the bill. */
export function isPartial(entries: Entry[], value: number): boolean {
  const isTotal = ({ kind }: Entry): boolean => TOTAL_KINDS.includes(kind);
  const at = entries.findIndex((entry) => isTotal(entry) && entry.values.includes(value));
  if (at < 0 || findAmountPaid(entries) === value) return false;
  const isLarger = ({ values }: Entry): boolean => values.length === 1 && (values[0] ?? 0) > value;
  const [before, next] = [entries.slice(0, at), entries[at + 1]];
  const isRepeated = copiesOf(entries, value).some(({ kind }) => kind === "card" || kind === "cash");
  const followsPayment = before.some(
    (entry) => ["cash", "card"].includes(entry.kind ?? "") && isLarger(entry),
  );
  return !isRepeated && (followsPayment || (next !== undefined && isTotal(next) && isLarger(next)));
}
