import { type Cell, type Line, textOf } from "./lines";
import type { Entry, Ledger } from "./list-entries";
import { listTaxLines, type TaxLine } from "./list-tax-lines";

export interface Tax {
  /** In thousandths, and without a sign. */
  value: number;
  rates: { rate: number; value: number }[];
  cells: Cell[];
}

const HIGHEST_SHARE = 0.3;
const LEAST_WHOLE_SHARE = 0.01;
const MOST_TAX_LINES = 60;

function sumOf(parts: { value: number }[]): number {
  return parts.reduce((sum, { value }) => sum + value, 0);
}

function distinct(parts: TaxLine[], keyOf: (part: TaxLine) => unknown): TaxLine[] {
  return [...new Map(parts.map((part) => [keyOf(part), part])).values()];
}

/** The amounts that would lead from a subtotal to a total, with or without the tips, fees and discounts. */
function listGaps(entries: Entry[], total: number): number[] {
  const valuesOf = (...kinds: Entry["kind"][]): number[] =>
    entries.flatMap(({ kind, values }) => (kinds.includes(kind) ? values : []));
  const items = entries.flatMap(({ kind, values }) => (kind === undefined ? values.slice(-1) : []));
  const nets = [...valuesOf("subtotal", "total"), items.reduce((sum, item) => sum + item, 0)];
  const extras = [
    ...valuesOf("tip", "fee", "rounding").map((value) => -value),
    ...valuesOf("discount", "rounding"),
  ].slice(0, 8);
  let gaps = nets.slice(-8).map((net) => total - net);
  for (const extra of extras) gaps = gaps.flatMap((gap) => [gap, gap + extra]);
  return gaps;
}

/** The lines that together make up the tax. A bill may print it in parts, as a whole, or both, and more than once. */
function chooseLines(all: TaxLine[], entries: Entry[], total: number): TaxLine[] | undefined {
  const different = distinct(all, ({ value }) => value);
  const rows = all.filter(({ net }) => net !== undefined);
  const table = distinct(
    rows.some(({ rate }) => rate) ? rows.filter(({ rate }) => rate) : rows,
    ({ rate }) => rate,
  );
  const whole =
    different.find(({ value }) => different.length > 2 && 2 * value === sumOf(different)) ??
    rows.findLast(({ net = 0, value }) => net + value === total);
  const gaps = listGaps(entries, total);
  const coversTotal =
    Math.abs(table.reduce((sum, { net = 0, value }) => sum + net + value, 0) - total) <= 0.005 * total;
  const choices = [different, all, table, ...different.map((part) => [part])];
  const proven =
    (whole && [whole]) ??
    (coversTotal ? table : choices.find((parts) => parts.length > 0 && gaps.includes(sumOf(parts))));
  if (proven) return proven;
  const haveOwnRates =
    distinct(different, ({ rate }) => rate).filter(({ rate }) => rate).length === different.length;
  const isLargest = different.every(({ value }) => value <= sumOf(table));
  if (different.length > 1)
    return haveOwnRates ? different : table.length === 1 && isLargest ? table : undefined;
  // A subtotal that this tax does not bring to the total shows a misreading, or a second tax that was missed.
  const subtotal = entries.findLast(({ kind }) => kind === "subtotal")?.values.at(-1) ?? total;
  const isExplained =
    subtotal >= total - 0.005 * total || entries.some(({ kind }) => kind === "tip" || kind === "fee");
  return isExplained || table.length > 0 || total - subtotal > 2.5 * sumOf(different) ? different : undefined;
}

/** Rows of a table that cover little of the total, with no untaxed goods to explain it, show that a row was missed. */
function missesRow(chosen: TaxLine[], lines: Line[], total: number): boolean {
  const covered = chosen.reduce((sum, { net = total, value }) => sum + net + value, 0);
  return (
    covered < 0.75 * total &&
    !lines.some((line) => /(?<![\d.,])0([.,]0+)? ?%|\d +0[.,]00\b/.test(textOf(line)))
  );
}

/** All the tax in a total, or null unless the printed amounts tell one story. */
export function findTax(lines: Line[], ledger: Ledger, total: number): Tax | null {
  const printed = listTaxLines(lines, ledger, total)
    .filter(({ value }) => value <= HIGHEST_SHARE * total)
    .slice(-MOST_TAX_LINES);
  const charged = printed.filter(({ value }) => value > 0);
  const chosen = charged.length > 0 ? chooseLines(charged, ledger.entries, total) : printed.slice(0, 1);
  const value = sumOf(chosen ?? []);
  if (!chosen?.length || value > HIGHEST_SHARE * total || missesRow(chosen, lines, total)) return null;

  // Without decimals, so small a tax is a rate or a piece of a misread amount.
  if (ledger.digits === 0 && value > 0 && value < LEAST_WHOLE_SHARE * total) return null;

  const rated = charged.filter(({ rate }) => rate);
  const parts = [chosen, distinct(rated, ({ rate }) => rate), rated].find(
    (some) => some.every(({ rate }) => rate) && sumOf(some) === value,
  );
  const rates = [...new Set(parts?.map(({ rate = 0 }) => rate))].map((rate) => ({
    rate,
    value: sumOf(parts?.filter((part) => part.rate === rate) ?? []),
  }));
  return { value, rates, cells: chosen.map(({ cell }) => cell) };
}
