import type { AmountKind } from "./amount-labels";
import type { Entry } from "./list-entries";

/** A running total, and a later amount that the lines between them turn it into. */
export interface Step {
  from: number;
  to: number;
}

const RUNNING_TOTALS: (AmountKind | undefined)[] = ["subtotal", "total", "grand_total", "balance", "card"];
const ADJUSTMENTS: (AmountKind | undefined)[] = ["tax", "tip", "fee", "discount", "rounding"];
const MAX_ENTRIES_BETWEEN = 8;

/** What the lines could add up to. Any of them may be printed for information only. */
function possibleSums(entries: Entry[]): Set<number> {
  let sums = new Set([0]);
  for (const { kind, values } of entries) {
    if (kind !== undefined && !ADJUSTMENTS.includes(kind)) continue;
    const signs = kind === "rounding" ? [1, -1] : [kind === "discount" ? -1 : 1];
    const changes = values.slice(-2).flatMap((value) => signs.map((sign) => sign * value));
    sums = new Set([...sums].flatMap((sum) => [sum, ...changes.map((change) => sum + change)]));
  }
  return sums;
}

/** Finds every subtotal + tax + tip - discount ± rounding that comes out at a printed total. */
export function findSteps(entries: Entry[]): Step[] {
  const totals = entries.flatMap(({ kind, values }, index) =>
    RUNNING_TOTALS.includes(kind) && values.length === 1 ? [{ index, value: values[0] ?? 0 }] : [],
  );
  return totals.flatMap((from, position) =>
    totals
      .slice(position + 1, position + 1 + MAX_ENTRIES_BETWEEN)
      .filter((to) => to.index - from.index <= MAX_ENTRIES_BETWEEN + 1)
      .filter((to) => from.value > 0 && to.value > 0 && to.value !== from.value)
      .filter((to) => possibleSums(entries.slice(from.index + 1, to.index)).has(to.value - from.value))
      .map((to) => ({ from: from.value, to: to.value })),
  );
}

/** What was handed over, less the change. */
export function findAmountPaid(entries: Entry[]): number | undefined {
  const changeAt = entries.findIndex(({ kind }) => kind === "change");
  const change = entries[changeAt]?.values.at(-1);
  if (change === undefined) return undefined;
  const payments = entries
    .slice(Math.max(0, changeAt - 3), changeAt)
    .filter(({ kind }) => kind === "cash" || kind === "card");
  const handedOver = [...new Set(payments.map(({ values }) => values.at(-1) ?? 0))];
  const paid = handedOver.reduce((sum, value) => sum + value, 0) - change;
  return paid > 0 ? paid : undefined;
}

/** The gross amounts that a tax table implies, where a row holds a net amount and then its tax. */
export function findGrossAmounts(entries: Entry[]): number[] {
  return entries.flatMap(({ kind, values }) => {
    if (kind !== undefined && kind !== "total" && kind !== "tax") return [];
    return values.slice(1).flatMap((tax, index) => {
      const net = values[index] ?? 0;
      return tax > 0 && tax < 0.3 * net ? [net + tax] : [];
    });
  });
}
