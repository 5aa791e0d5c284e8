import { type AmountKind, TOTAL_KINDS } from "./amount-labels";
import type { Entry } from "./list-entries";
import { THOUSANDTHS } from "./parse-amounts";

/** A running total, and a later amount that the lines between them turn it into. */
export interface Step {
  from: number;
  to: number;
}

const RUNNING_TOTALS: (AmountKind | undefined)[] = ["subtotal", ...TOTAL_KINDS, "card"];
const ADJUSTMENTS: (AmountKind | undefined)[] = ["tax", "tip", "fee", "discount", "rounding"];
const MAX_ENTRIES_BETWEEN = 8;
const JAPANESE_RATES = [8, 10];

export function isTaxShare(tax: number, net: number): boolean {
  return tax > 0 && tax < 0.3 * net;
}

/** What the lines could add up to. Any of them may be printed for information only. */
function possibleSums(entries: Entry[]): Set<number> {
  let sums = new Set([0]);
  for (const { kind, values, isNegative } of entries) {
    // A plain total in between may be that of one part of the bill.
    const isSaving = kind === "unrelated" && isNegative;
    if (kind !== undefined && kind !== "total" && !ADJUSTMENTS.includes(kind) && !isSaving) continue;
    const signs = kind === "discount" ? [-1] : kind === "rounding" || isNegative ? [1, -1] : [1];
    const changes = values.slice(-2).flatMap((value) => signs.map((sign) => sign * value));
    sums = new Set([...sums].flatMap((sum) => [sum, ...changes.map((change) => sum + change)]));
  }
  return sums;
}

/** Finds every subtotal + tax + tip - discount ± rounding that comes out at a printed total. */
export function findSteps(entries: Entry[]): Step[] {
  // Whatever it is called, the line after a tip may be the amount with the tip.
  const followsTip = (index: number): boolean =>
    entries[index]?.kind === undefined && entries[index - 1]?.kind === "tip" && !entries[index - 1]?.hasRate;
  // Likewise, the line after a tax that follows a subtotal may be their sum.
  const followsTax = (index: number): boolean =>
    entries[index]?.kind === undefined &&
    entries[index - 1]?.kind === "tax" &&
    entries[index - 2]?.kind === "subtotal" &&
    !entries.some(({ kind }) => TOTAL_KINDS.includes(kind));
  const paid = findAmountPaid(entries);
  const totals = entries.flatMap(({ kind, values }, index) =>
    (RUNNING_TOTALS.includes(kind) ||
      followsTip(index) ||
      followsTax(index) ||
      (kind === "cash" && values[0] === paid)) &&
    values.length === 1
      ? [{ index, value: values[0] ?? 0 }]
      : [],
  );
  return totals.flatMap((from, position) =>
    totals
      .slice(position + 1, position + 1 + MAX_ENTRIES_BETWEEN)
      .filter((to) => to.index - from.index <= MAX_ENTRIES_BETWEEN + 1)
      .filter(
        (to) => from.value > 0 && to.value > 0 && to.value !== from.value && to.value !== 2 * from.value,
      )
      .filter((to) => possibleSums(entries.slice(from.index + 1, to.index)).has(to.value - from.value))
      .map((to) => ({ from: from.value, to: to.value })),
  );
}

/** The last subtotal with every line that follows it, for a total that is itself faded or stamped over. */
export function addUpFromSubtotal(entries: Entry[]): number | undefined {
  const subtotalAt = entries.findLastIndex(({ kind, values }) => kind === "subtotal" && values.length === 1);
  if (subtotalAt < 0) return undefined;
  let sum = entries[subtotalAt]?.values[0] ?? 0;
  const next = entries[subtotalAt + 1];
  // Below the last total, a net amount belongs to the table of taxes.
  const totalAt = entries.findLastIndex(({ kind }) => TOTAL_KINDS.includes(kind));
  if (totalAt < subtotalAt && (entries[totalAt]?.values[0] ?? 0) > 1.3 * sum) return undefined;
  // The tax may be printed as a rate alone, or be illegible.
  if (RUNNING_TOTALS.includes(next?.kind) && isTaxShare((next?.values.at(-1) ?? 0) - sum, sum))
    return undefined;
  for (const { kind, values } of entries.slice(subtotalAt + 1)) {
    if (!ADJUSTMENTS.includes(kind) || values.length > 1) break;
    const [value = 0] = values;
    if (kind === "rounding" && value > 0) return undefined;
    sum += kind === "discount" ? -value : value;
  }
  return sum;
}

/** What was handed over, less the change. */
export function findAmountPaid(entries: Entry[]): number | undefined {
  const changeAt = entries.findIndex(({ kind }) => kind === "change");
  const change = entries[changeAt]?.values.at(-1);
  if (change === undefined) return undefined;
  const payments = entries
    .slice(Math.max(0, changeAt - 3), changeAt)
    .filter(({ kind }) => kind === "cash" || kind === "card");
  // Some tills name only the currency of what was handed over, which is then a round amount.
  const before = entries[changeAt - 1];
  const isTendered = before && !before.kind && (before.values.at(-1) ?? 0) % (5 * THOUSANDTHS) === 0;
  if (payments.length === 0 && isTendered && change > 0) payments.push(before);
  const handedOver = [...new Set(payments.map(({ values }) => values.at(-1) ?? 0))];
  const paid = handedOver.reduce((sum, value) => sum + value, 0) - change;
  return paid > 0 ? paid : undefined;
}

/** Balances that are only what a deposit left of the total. */
export function findRemainders(entries: Entry[]): number[] {
  const valuesOf = (...kinds: AmountKind[]): number[] =>
    entries.flatMap(({ kind, values }) => (kind && kinds.includes(kind) ? values : []));
  const totals = valuesOf("total", "gross_total", "grand_total");
  const payments = valuesOf("cash", "card").filter((payment) => payment > 0);
  // "Net to pay" below a deposit is a balance too.
  const dues = entries.flatMap(({ kind, values }, index) =>
    kind === "grand_total" &&
    entries[index - 1]?.kind === "cash" &&
    TOTAL_KINDS.includes(entries[index - 2]?.kind)
      ? values
      : [],
  );
  return [...valuesOf("balance"), ...dues].filter((balance) =>
    payments.some((payment) => totals.includes(balance + payment)),
  );
}

/** The gross amounts that a tax table implies, where a row holds a net amount and then its tax. */
export function findGrossAmounts(entries: Entry[]): number[] {
  return entries.flatMap(({ kind, values: own, line }, position) => {
    if (kind !== undefined && kind !== "total" && kind !== "tax") return [];
    // Under headings, each amount of a row is an entry of its own.
    const before = entries[position - 1];
    const values =
      kind === "tax" && own.length === 1 && before?.line === line
        ? [...before.values.slice(-1), ...own]
        : own;
    return values.slice(1).flatMap((tax, index) => {
      const net = values[index] ?? 0;
      return isTaxShare(tax, net) ? [net + tax] : [];
    });
  });
}

/** Steps to a total from the net amount that is printed below it, before or after its tax. */
export function findNetBelowTotal(entries: Entry[]): Step[] {
  return entries.flatMap(({ kind, values: [to = 0] }, index) => {
    const below = entries.slice(index + 1, index + 3);
    const [from, tax] = ["subtotal", "tax"].map((part) =>
      below.find((entry) => entry.kind === part)?.values.at(-1),
    );
    return TOTAL_KINDS.includes(kind) && from && tax && from + tax === to ? [{ from, to }] : [];
  });
}

/** What the goods at each Japanese rate add up to, if the printed tax shows that they include it. */
export function addUpTaxBases(entries: Entry[]): number | undefined {
  const printed = entries.flatMap(({ values }) => values);
  const bases = entries.flatMap(({ kind, values, isNegative }) =>
    kind === "tax_base" && !isNegative ? values.slice(-1) : [],
  );
  const includesTax = (base: number): boolean =>
    JAPANESE_RATES.some((rate) => {
      const tax = (base * rate) / (100 + rate);
      return tax < THOUSANDTHS || printed.some((value) => Math.abs(value - tax) < THOUSANDTHS);
    });
  const sum = [...new Set(bases)].reduce((all, base) => all + base, 0);
  return bases.every(includesTax) && printed.filter((value) => value === sum).length > 1 ? sum : undefined;
}

/** Steps from the totals of two parts of a bill to their sum, which is printed right below them. */
export function findJoinedParts(entries: Entry[]): Step[] {
  const isTotal = ({ kind }: Entry): boolean => kind === "part_total" || TOTAL_KINDS.includes(kind);
  // A percentage below a total is a suggested tip.
  const mayBeTotal = (entry: Entry, position: number): boolean =>
    entry.values.length === 1 &&
    (isTotal(entry) ||
      entry.kind === "tax" ||
      (entry.kind === undefined && (position === 0 || !entry.hasRate)));
  return entries.flatMap((_, index) => {
    const three = entries.slice(index, index + 3);
    const [one = 0, other = 0, to = 0] = three.map(({ values }) => values[0]);
    const isReturned = three[1]?.kind === "part_total" && three[1].isNegative;
    const holds =
      one > 0 &&
      other > 0 &&
      (isReturned ? one - other : one + other) === to &&
      three.every(mayBeTotal) &&
      three[2]?.kind !== "tax" &&
      three.slice(0, 2).some(isTotal);
    return holds ? [one, other].map((from) => ({ from, to })) : [];
  });
}

/** Steps from the totals of a bill's sections, wherever they stand, to a later total that is their sum. */
export function findJoinedSections(entries: Entry[]): Step[] {
  const totals = entries.flatMap(({ kind, values }) =>
    TOTAL_KINDS.includes(kind) && values.length === 1 ? values : [],
  );
  const parts = [...new Set(totals)].filter((value) => value > 0);
  const to = parts.pop() ?? 0;
  return parts.length > 1 && parts.reduce((sum, part) => sum + part) === to
    ? parts.map((from) => ({ from, to }))
    : [];
}

/** What the items add up to, with or without the tax, where that sum is printed below them. */
export function findColumnSums(entries: Entry[]): number[] {
  let [sum, tax, count] = [0, 0, 0];
  return entries.flatMap(({ kind, values, isNegative }) => {
    const value = values.at(-1) ?? 0;
    if ((count > 1 && value === sum) || (count > 0 && tax > 0 && value === sum + tax)) return [value];
    if (kind === "tax") tax += value;
    if (kind === undefined || kind === "discount")
      [sum, count] = [sum + (isNegative || kind ? -value : value), count + 1];
    return [];
  });
}
