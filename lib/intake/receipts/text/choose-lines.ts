import type { Size } from "../files/receipt-file";
import { AMOUNT } from "./align-amounts";
import type { TextBox } from "./text-box";

type Row = TextBox[];

/** Stands in for the text of a line that has not been read. */
export const UNREAD = "…";

const HEADING_ROWS = 5;
const ROWS_AFTER_AMOUNTS = 2;
const DATE = /\d\d?[/.-]\d\d?[/.-]\d\d|\d年.*\d月|[A-Za-z]{3}\W{0,2}\d\d/;
const TIME = /\d[:：]\d\d/;
/** The length of text read on one page, in line heights. Time grows in step with it. */
const LENGTH_BUDGET = 600;

export function lengthOf({ width, height }: Size): number {
  return width / height;
}

function amountOf(row: Row): number | undefined {
  const amount = row.findLast(({ text }) => AMOUNT.test(text));
  return amount && Number(amount.text.replace(/ \w$|\D/g, ""));
}

/** The rows of the items, which end where an amount is about the sum of those above it. */
function findItemRows(rows: Row[]): Row[] {
  const priced = rows.flatMap((row, index) => (amountOf(row) === undefined ? [] : [index]));
  let sum = 0;
  const end = priced.findIndex((index, count) => {
    const amount = amountOf(rows[index] ?? []) ?? 0;
    const isSum = count > 0 && amount >= 0.75 * sum && amount <= 1.3 * sum && (count > 1 || amount === sum);
    sum += amount;
    return isSum;
  });
  const [subtotal = 0, ...later] = priced
    .slice(end, end + 4)
    .map((index) => amountOf(rows[index] ?? []) ?? 0);
  const [tax = 0, next = 0, last] = later;
  const isTaxed =
    end > 0 && tax > 0 && tax < subtotal / 4 && (subtotal + tax === next || subtotal + tax + next === last);
  if (isTaxed) return rows.slice(priced[0], (priced[end - 1] ?? 0) + 1);
  // The last of them may be a subtotal and a tax.
  return end < 3 ? [] : rows.slice(priced[0], priced[end - 2]);
}

/** A till prints the table, the server and the like between the time of the sale and the first price. */
function findServiceRows(rows: Row[]): Row[] {
  const firstPriceAt = rows.findIndex((row) => amountOf(row) !== undefined);
  const timeAt = rows.findIndex((row) =>
    [DATE, TIME].every((sign) => row.some(({ text }) => sign.test(text))),
  );
  // The row before a price may be its label.
  return timeAt < 0 ? [] : rows.slice(timeAt + 1, Math.max(0, firstPriceAt - 1));
}

/** The rows that seldom hold a field, such as the items' names and the small print below the sums. */
export function findLesserRows(rows: Row[]): Row[] {
  const lastAmountAt = rows.findLastIndex((row) => amountOf(row) !== undefined);
  // Where the date is known, a row of words below the amounts begins the small print.
  const hasDate = rows.some((row) => row.some(({ text }) => DATE.test(text)));
  const goesOn = !hasDate || rows[lastAmountAt + 1]?.some(({ text }) => /\d|^\P{L}*$/u.test(text));
  const footer = lastAmountAt < 0 ? [] : rows.slice(lastAmountAt + 1 + (goesOn ? ROWS_AFTER_AMOUNTS : 1));
  const heading = rows.slice(0, HEADING_ROWS);
  return [...findServiceRows(rows), ...findItemRows(rows), ...footer].filter((row) => !heading.includes(row));
}

/** On a dense page the longest lines are left out: they are terms and conditions, not fields. */
export function withinBudget<Box extends TextBox>(rows: Box[][]): Box[][] {
  const shortestFirst = rows
    .slice(HEADING_ROWS)
    .flat()
    .sort((a, b) => lengthOf(a) - lengthOf(b));
  let spent = 0;
  const kept = new Set(
    [...rows.slice(0, HEADING_ROWS).flat(), ...shortestFirst].filter((box) => {
      spent += lengthOf(box);
      // Labels and amounts are short, and a long till roll is made of little else.
      return spent <= (lengthOf(box) < 12 ? 3 * LENGTH_BUDGET : LENGTH_BUDGET);
    }),
  );
  return rows.map((row) => row.filter((box) => kept.has(box))).filter((row) => row.length > 0);
}
