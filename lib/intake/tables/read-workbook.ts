import { t } from "@/lib/language";
import type { Cell, Sheet, SheetRow } from "./cells";
import { addRow, MAX_COLUMNS, MAX_FILE_BYTES, tooManyBytes, tooManyColumns } from "./limits";
import type { Archive } from "./open-archive";
import { readWorkbookParts, type WorkbookParts } from "./read-workbook-parts";
import { walkMarkup } from "./walk-markup";

const DAY = 86_400_000;
const DAYS_FROM_1900_TO_1904 = 1462;

/** The date that Excel means by a count of days. */
export function dateOfSerial(serial: number): string | undefined {
  return new Date(Date.UTC(1899, 11, 30) + Math.round(serial * DAY)).toJSON()?.slice(0, 10);
}

function columnOf(address: string): number {
  let column = 0;
  for (const letter of address) {
    if (letter >= "A") column = column * 26 + letter.charCodeAt(0) - 64;
  }
  return column - 1;
}

/** Excel writes the characters that XML forbids as _x000D_. */
function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function cellOf(
  value: string,
  { t: type = "n", s: style }: Record<string, string>,
  parts: WorkbookParts,
): Cell {
  if (type === "s") return unescapeText(parts.strings[Number(value)] ?? "");
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  const number = Number(value);
  if (type !== "n" || !Number.isFinite(number)) return unescapeText(value);
  if (!parts.showsDate[Number(style ?? 0)]) return number;
  return dateOfSerial(number + (parts.countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0)) ?? value;
}

async function readRows(
  sheet: AsyncIterable<string>,
  parts: WorkbookParts,
  count: (cell: Cell) => Cell,
): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let current: SheetRow = { row: 0, cells: [] };
  let cellAttributes: Record<string, string> = {};
  let column = -1;
  let value = "";
  await walkMarkup(sheet, {
    open(name, attributes) {
      if (name === "row") {
        current = { row: Number(attributes.r) || current.row + 1, cells: [] };
        column = -1;
      } else if (name === "c") {
        cellAttributes = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        value = "";
      }
    },
    text(text, within) {
      if (within === "v" || within === "t") value += text;
    },
    close(name) {
      if (name === "row") addRow(rows, current);
      if (name !== "c" || value === "") return;
      if (column >= MAX_COLUMNS) throw tooManyColumns();
      while (current.cells.length < column) current.cells.push("");
      current.cells[column] = count(cellOf(value, cellAttributes, parts));
    },
  });
  return rows;
}

/**
 * Streamed, so that a limit stops a huge workbook before it is in memory. The XLSX libraries hold a workbook's strings
 * whole, so with them a small upload can crash the server. Formulas give their saved values.
 */
export async function readWorkbook(archive: Archive): Promise<Sheet[]> {
  const parts = await readWorkbookParts(archive);
  const sheets: Sheet[] = [];
  // Cells can share one long string, so a small workbook could hold far more text than any CSV file.
  let textLength = 0;
  const count = (cell: Cell): Cell => {
    if (typeof cell === "string") textLength += cell.length;
    if (textLength > MAX_FILE_BYTES) throw tooManyBytes(MAX_FILE_BYTES, t("as text"));
    return cell;
  };
  for (const { name, path } of parts.visibleSheets) {
    sheets.push({ name, rows: await readRows(archive.read(path), parts, count) });
  }
  return sheets;
}
