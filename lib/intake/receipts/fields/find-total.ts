import { type AmountKind, TOTAL_KINDS } from "./amount-labels";
import {
  addUpFromSubtotal,
  addUpTaxBases,
  findAmountPaid,
  findColumnSums,
  findGrossAmounts,
  findJoinedParts,
  findJoinedSections,
  findNetBelowTotal,
  findRemainders,
  findSteps,
  isTaxShare,
  type Step,
} from "./check-sums";
import { afterRounding, COIN_ROUNDING, isPartial, withDigitMended } from "./check-total";
import { type Cell, textOf } from "./lines";
import type { Entry, Ledger } from "./list-entries";
import { THOUSANDTHS } from "./parse-amounts";

const LABEL_WEIGHTS: Partial<Record<AmountKind, number>> = {
  grand_total: 5,
  gross_total: 3.5,
  total: 3,
  balance: 3,
  card: 2,
  cash: 1,
  subtotal: 0.5,
};
const PAID_WEIGHT = 3.5;
const SUM_WEIGHT = 3;
const UNCHECKED_SUM_WEIGHT = 1.75;
const TAX_TABLE_WEIGHT = 1.5;
const COLUMN_SUM_WEIGHT = 2;
const REPEAT_WEIGHT = 0.25;
const LEAST_SCORE = 3;
const LEAST_LEAD = 1;
const LEAST_CONFIDENCE = 0.85;
/** Among amounts with no decimals, a smaller one is a count. */
const LEAST_WHOLE_TOTAL = 20 * THOUSANDTHS;
/** More than any one label gives. */
const CONFIRMED_SCORE = 5.25;

/** Each printed amount, scored by its labels and by the sums that confirm it. */
function scoreAmounts({ entries, isFaint }: Ledger): Map<number, number> {
  const kindsByValue = new Map<number, Set<AmountKind | undefined>>();
  const printed = entries.flatMap(({ values }) => values);
  for (const { kind, values } of entries) {
    const value = Math.max(...values);
    // A row of several amounts belongs to a table, unless its last parts add up to the largest.
    const standsAlone = new Set(values).size === 1 || values.reduce((sum, part) => sum + part) === 2 * value;
    kindsByValue.set(value, (kindsByValue.get(value) ?? new Set()).add(standsAlone ? kind : undefined));
  }
  const steps = [
    ...findSteps(entries),
    ...findNetBelowTotal(entries),
    ...findJoinedParts(entries),
    ...findJoinedSections(entries),
  ];
  const [paid, gross] = [findAmountPaid(entries), findGrossAmounts(entries)];
  // With no change given there is no sum to check, only a second copy of the total.
  const gaveChange = entries.some(({ kind, values }) => kind === "change" && values.at(-1) !== 0);
  const paidWeight = gaveChange ? PAID_WEIGHT : PAID_WEIGHT / 2;
  const [added, taxed] = [addUpFromSubtotal(entries), addUpTaxBases(entries)];
  const columnSums = findColumnSums(entries);
  if (added !== undefined && !kindsByValue.has(added)) kindsByValue.set(added, new Set());
  const sumWeight = (value: number): number => {
    const labels = [...(kindsByValue.get(value) ?? [])].filter(Boolean);
    // A discount leads to a second subtotal as well as to a total.
    if (labels.join() === "subtotal") return value === added ? UNCHECKED_SUM_WEIGHT : 0;
    if (steps.some(({ to }) => to === value) || value === taxed) return SUM_WEIGHT;
    if (value !== added) return 0;
    return printed.includes(value) && !kindsByValue.get(value)?.has("subtotal")
      ? SUM_WEIGHT
      : UNCHECKED_SUM_WEIGHT;
  };
  const scores = new Map<number, number>();
  for (const [value, kinds] of kindsByValue) {
    if (value === 0 || (kinds.has("refund") && !TOTAL_KINDS.some((kind) => kinds.has(kind)))) continue;
    const wasHandedOver = paid !== undefined && paid < value;
    const labels = [...kinds].filter((kind) => !(wasHandedOver && kind === "cash"));
    const score =
      labels.reduce((sum, kind) => sum + (LABEL_WEIGHTS[kind ?? "unrelated"] ?? 0), 0) +
      (value === paid ? paidWeight : 0) +
      sumWeight(value) +
      (gross.includes(value) ? TAX_TABLE_WEIGHT : 0) +
      (columnSums.includes(value) && !kinds.has("subtotal") ? COLUMN_SUM_WEIGHT : 0) +
      REPEAT_WEIGHT * Math.min(3, printed.filter((other) => other === value).slice(1).length);
    scores.set(value, score);
  }

  if (!isFaint && isOnlyAmount(entries))
    scores.set(printed[0] ?? 0, Math.max(LEAST_SCORE, ...scores.values()));

  const charged = findCardAboveSubtotal(entries);
  if (charged) scores.set(charged, Math.max(LEAST_SCORE, scores.get(charged) ?? 0));

  for (const balance of findRemainders(entries)) scores.delete(balance);

  // Where a tip, a tax or rounding turns one amount into another, the result takes over the score.
  for (const { from, to } of [...steps, ...unprintedRounding(entries, paid)]) {
    const isUndone = steps.some((step) => step.from === to && step.to === from);
    if (isUndone || (from === paid && !isAfterTip(entries, to - from))) continue;
    scores.set(to, Math.max(scores.get(to) ?? 0, scores.get(from) ?? 0));
    scores.delete(from);
  }
  // Cash less change that matches nothing means that one of the three was misread, and it may be the total.
  if (paid !== undefined && !printed.includes(paid))
    scores.set(paid, Math.max(scores.get(paid) ?? 0, LEAST_SCORE - 0.25));
  return scores;
}

/** A ticket or a short invoice may print one amount and nothing else. */
function isOnlyAmount(entries: Entry[]): boolean {
  const values = new Set(entries.flatMap((entry) => entry.values));
  const isPrice = ({ kind, isNegative }: Entry): boolean =>
    !isNegative && [undefined, "cash", "card"].includes(kind);
  const isMarked = ({ cells, line }: Entry): boolean =>
    cells[0]?.exact === true || /\p{Sc}/u.test(textOf(line));
  return values.size === 1 && !values.has(0) && entries.every(isPrice) && entries.some(isMarked);
}

/** With no total legible, one payment by card that is the subtotal and a likely tax has paid the whole bill. */
function findCardAboveSubtotal(entries: Entry[]): number | undefined {
  if (entries.some(({ kind }) => TOTAL_KINDS.includes(kind))) return undefined;
  const [subtotal, card, more] = entries.slice(entries.findLastIndex(({ kind }) => kind === "subtotal"));
  const [net = 0, paid = 0] = [subtotal?.values[0], card?.values[0]];
  return subtotal?.kind === "subtotal" && card?.kind === "card" && !more && isTaxShare(paid - net, net)
    ? paid
    : undefined;
}

function isAfterTip(entries: Entry[], difference: number): boolean {
  return entries.some(({ kind, values }) => kind === "tip" && values.includes(difference));
}

/** Steps from an amount to a round one just beside it that was paid, or is the last total. */
function unprintedRounding(entries: Entry[], paid: number | undefined): Step[] {
  const totals = entries.filter(({ kind, values }) => TOTAL_KINDS.includes(kind) && values.length === 1);
  const to = paid ?? totals.at(-1)?.values[0] ?? 0;
  if (to % COIN_ROUNDING !== 0 || !entries.some(({ values }) => values.includes(to))) return [];
  return totals
    .flatMap(({ values }) => values)
    .filter((from) => from !== to && Math.abs(from - to) < COIN_ROUNDING)
    .map((from) => ({ from, to }));
}

/** A subtotal that nothing reduces is a floor: a smaller "total" has lost a digit, or totals something else. */
function isBelowSubtotal(entries: Entry[], value: number): boolean {
  if (entries.some(({ kind, values: [base = 0] }) => kind === "tax_base" && base > 2 * value)) return true;
  if (entries.some(({ kind, values }) => kind === "discount" && values.some((part) => part > 0)))
    return false;
  const subtotal = entries.findLast(({ kind, values }) => kind === "subtotal" && values.length === 1);
  return value < (subtotal?.values[0] ?? 0) / 2;
}

/** Wide print falls apart at its comma. The whole amount is then still printed elsewhere, and more than once. */
function lostFirstDigit(entries: Entry[], value: number): boolean {
  const others = entries.flatMap(({ kind, values }) =>
    kind === "cash" || kind === "subtotal" ? [] : values,
  );
  const wholes = others.filter((other) => other !== value && String(other).slice(1) === String(value));
  return others.indexOf(value) === others.lastIndexOf(value) && new Set(wholes).size < wholes.length;
}

/** A tip just below the amount, in no sum that works out, means that more was paid than the amount says. */
function leavesOutTip(entries: Entry[], value: number): boolean {
  const lastAt = entries.findLastIndex(({ values }) => values.includes(value));
  const next = lastAt < 0 ? undefined : entries[lastAt + 1];
  // Suggested tips come several in a row, each with its rate.
  const isCharged = !next?.hasRate || !entries[lastAt + 2]?.hasRate;
  return next?.kind === "tip" && isCharged && next.values.length === 1 && next.values[0] !== 0;
}

export interface Total {
  /** In thousandths, and without a sign. */
  value: number;
  cells: Cell[];
  /** A sum or a second label bears it out. */
  isConfirmed: boolean;
}

/** The amount paid, or null unless one amount clearly leads. */
export function findTotal(ledger: Ledger): Total | null {
  const { entries, digits } = ledger;
  const [best, second] = [...scoreAmounts(ledger)].sort((a, b) => b[1] - a[1]);
  if (!best) return null;
  const [leader, score] = best;
  const mended = withDigitMended(entries, leader);
  const value = mended === null ? null : afterRounding(entries, mended);
  if (value === null || (score < CONFIRMED_SCORE && isPartial(entries, value))) return null;
  if (score < LEAST_SCORE || score - (second?.[1] ?? 0) < LEAST_LEAD) return null;
  if (score < LEAST_SCORE + SUM_WEIGHT && (isBelowSubtotal(entries, value) || lostFirstDigit(entries, value)))
    return null;
  if (leavesOutTip(entries, value)) return null;
  const [source] = entries
    .filter(({ values }) => values.includes(value))
    .sort(
      (a, b) => (LABEL_WEIGHTS[b.kind ?? "unrelated"] ?? 0) - (LABEL_WEIGHTS[a.kind ?? "unrelated"] ?? 0),
    );
  const cell = source?.cells[source.values.lastIndexOf(value)];
  if (digits === 0 && (value % THOUSANDTHS !== 0 || (value < LEAST_WHOLE_TOTAL && !cell?.exact))) return null;
  const isConfirmed = score >= CONFIRMED_SCORE;
  const isAlone = entries.filter(({ values }) => values.includes(value)).length === 1;
  if (!isConfirmed && isAlone && (cell?.confidence ?? 1) < LEAST_CONFIDENCE) return null;
  return { value, cells: cell ? [cell] : [], isConfirmed };
}
