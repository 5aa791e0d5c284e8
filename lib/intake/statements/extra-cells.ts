import { type Cell, type SheetRow, widthOf } from "../tables/cells";
import { readAmount } from "./read-amount";

const SAMPLE_SIZE = 200;

/** 1,234.50 or 12,50 with no quotation marks, in a file that commas separate. */
function hasSplitAmount(cells: Cell[]): boolean {
  return cells.some(
    (cell, index) =>
      /^\W{0,3}\d+$/.test(String(cell)) && /^\d{2,3}(\.\d+)?\W?$/.test(String(cells[index + 1])),
  );
}

/** True when no number comes after free text, so that a stray separator in the text can have moved none. */
function endsInText(cells: Cell[]): boolean {
  const text = cells.findIndex((cell) => /\p{Ll}|\p{L}{4}/u.test(String(cell)) && !readAmount(cell));
  return text >= 0 && !cells.slice(text).some((cell) => readAmount(cell));
}

/** Some banks give each line of a row's text a cell of its own, and head only the first. */
export function linesUp(rows: SheetRow[], width: number): (row: SheetRow) => boolean {
  const sample = rows.slice(0, SAMPLE_SIZE);
  const isUsual = sample.filter(({ cells }) => widthOf(cells) > width).length * 2 > sample.length;
  return ({ cells }) => !hasSplitAmount(cells) && (isUsual || endsInText(cells.slice(0, width + 1)));
}
