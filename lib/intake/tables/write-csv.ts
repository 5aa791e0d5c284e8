import Papa from "papaparse";
import { isNumberCell, type TableColumn, type TableRow } from "./table";

/** Without it, Excel reads the file in the computer's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";
const FORMULA_START = /^(\s*[=+\-@]|[\t\r])/;

export function writeCsvHeader(columns: TableColumn[]): string {
  return BYTE_ORDER_MARK + writeCsvRows(columns, [columns.map(({ header }) => header)]);
}

export function writeCsvRows(columns: TableColumn[], rows: TableRow[]): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => columns.map((column, index) => defuse(column, row[index] ?? "")));
  // Where Excel splits at semicolons or tabs, what follows a bare one would start a cell of its own.
  return `${Papa.unparse(cells, { newline: "\r\n", quotes: (cell: string) => /[;\t]/.test(cell) })}\r\n`;
}

/** Papa's own `escapeFormulae` knows no columns, so it would turn negative amounts into text. */
function defuse(column: TableColumn, value: string): string {
  return FORMULA_START.test(value) && !isNumberCell(column, value) ? `'${value}` : value;
}
