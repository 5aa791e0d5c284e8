import type { Size } from "../files/receipt-file";
import { AMOUNT } from "./align-amounts";
import { groupRows, type Place, type Row, type TextBox } from "./group-rows";

/** Stands in for the text of a line that has not been read. */
export const UNREAD = "…";

const HEADING_ROWS = 5;
const ROWS_AFTER_AMOUNTS = 3;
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
  // The last of them may be a subtotal and a tax.
  return end < 3 ? [] : rows.slice(priced[0], priced[end - 2]);
}

/** The places of the lines that seldom hold a field: what each item was, and the small print below the last amount. */
export function findLesserLines(boxes: TextBox[]): Set<Place> {
  const rows = groupRows(boxes, 1);
  const lastAmountAt = rows.findLastIndex((row) => amountOf(row) !== undefined);
  const footer = lastAmountAt < 0 ? [] : rows.slice(lastAmountAt + 1 + ROWS_AFTER_AMOUNTS);
  const heading = rows.slice(0, HEADING_ROWS);
  const lesser = [...findItemRows(rows), ...footer].filter((row) => !heading.includes(row));
  return new Set(lesser.flat().map(({ place }) => place));
}

/** The heading, and then the shortest first. On a dense page the longest lines are left out: they are terms and conditions, not fields. */
export function withinBudget<Box extends TextBox>(boxes: Box[]): Box[] {
  const heading = groupRows(boxes, 1)
    .slice(0, HEADING_ROWS)
    .flat()
    .map(({ place }) => place);
  const rankOf = (box: Box): number =>
    heading.includes(box.place) ? heading.indexOf(box.place) - heading.length : lengthOf(box);
  let spent = 0;
  return boxes
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .filter((box) => {
      spent += lengthOf(box);
      // Labels and amounts are short, and a long till roll is made of little else.
      return spent <= (lengthOf(box) < 12 ? 3 * LENGTH_BUDGET : LENGTH_BUDGET);
    });
}
