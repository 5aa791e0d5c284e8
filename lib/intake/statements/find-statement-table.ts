import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import {
  type Cell,
  isBlank,
  type Sheet,
  type SheetRow,
  type SkippedRow,
  textOf,
  widthOf,
  wordsOf,
} from "../tables/cells";
import { findTable, type Table, type TableClues } from "../tables/find-table";
import type { ColumnNames } from "./options";
import { readAmount } from "./read-amount";
import { isReadable, readDate } from "./read-date";
import { rejoinCells } from "./rejoin-cells";
import { AMOUNT, BALANCE, CREDIT, CURRENCY, DATE, DEBIT, MERCHANT } from "./vocabulary";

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
function linesUp(rows: SheetRow[], width: number): (row: SheetRow) => boolean {
  const sample = rows.slice(0, SAMPLE_SIZE);
  const isUsual = sample.filter(({ cells }) => widthOf(cells) > width).length * 2 > sample.length;
  return ({ cells }) => !hasSplitAmount(cells) && (isUsual || endsInText(cells.slice(0, width + 1)));
}

const MEANINGS = Object.entries({
  date: DATE,
  debit: [DEBIT],
  credit: [CREDIT],
  amount: [AMOUNT],
  merchant: MERCHANT,
  balance: [BALANCE],
  currency: [CURRENCY],
});

function cluesFor(given: ColumnNames): TableClues {
  return {
    meaningOf: (words) =>
      Object.entries(given).find(([, header]) => header && wordsOf(header) === words)?.[0] ??
      MEANINGS.find(([, patterns]) => patterns.some((pattern) => pattern.test(words)))?.[0],
    isData: (cell) => isReadable(readDate(cell)) || /\d[.,]\d\d\W*$/.test(String(cell).slice(-30)),
    rejoin: rejoinCells,
    linesUp,
  };
}

const DATE_PARTS = [/^year$|^jahr$|年$|년$/, /^month$|^monat$|月$|월$/, /^day$|^tag$|日$|일$/];

/** Where the year, month and day have a column each and the file has no other date, the day's takes the whole date. */
function joinDateParts(table: Table): Table {
  const words = table.headers.map((header) => wordsOf(header).normalize());
  const places = DATE_PARTS.map((part) => words.findIndex((header) => part.test(header)));
  const hasDate = ({ cells }: SheetRow): boolean => cells.some((cell) => isReadable(readDate(cell)));
  if (places.includes(-1) || table.rows.slice(0, SAMPLE_SIZE).some(hasDate)) return table;
  const rows = table.rows.map(({ row, cells }) => {
    const date = places
      .map((place) => textOf(cells[place]))
      .filter(Boolean)
      .join("-");
    return {
      row,
      cells: cells.map((cell, index) => (index === places[2] ? date : places.includes(index) ? "" : cell)),
    };
  });
  return { ...table, rows };
}

export function findStatementTable(sheets: [Sheet, ...Sheet[]], given: ColumnNames): Table {
  const table = findTable(sheets, cluesFor(given));
  if (table.rows.length > 0) return joinDateParts(table);
  const [first] = table.skipped;
  if (!first) throw new Problem("invalid", t("The file has a header but no rows."));
  throw new Problem("invalid", t("The file has no row that can be read. Row {row}: {reason}", { ...first }));
}

/** Some banks list pending or foreign payments above the table, where they would be taken for its titles. */
export function rowsAboveHeader({ titles }: Table): SkippedRow[] {
  const isPayment = (cells: Cell[]): boolean =>
    cells.filter((cell) => !isBlank(cell)).length > 2 &&
    cells.some((cell) => isReadable(readDate(cell))) &&
    cells.some((cell) => /[.,]\d\d\D*$/.test(String(cell)) && readAmount(cell)) &&
    !cells.some((cell) => BALANCE.test(wordsOf(cell)));
  return titles
    .filter(({ cells }) => isPayment(cells))
    .map(({ row }) => ({ row, reason: t("It is above the header of the table that was read.") }));
}
