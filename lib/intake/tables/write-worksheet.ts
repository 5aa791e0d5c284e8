import { isNumberCell, type TableColumn, type TableRow } from "./table";
import { SPREADSHEET_NAMESPACE, STYLES, XML_DECLARATION } from "./write-workbook-parts";

const MAX_CELL_LENGTH = 32_767;
const MAX_EXACT_DIGITS = 15;
const MILLISECONDS_PER_DAY = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel counts a 29 February 1900, so its day numbers are only right after that. */
const FIRST_DATE = "1900-03-01";
const MIN_WIDTHS = { text: 14, amount: 16, date: 12, number: 10 };
const MAX_WIDTH = 60;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
/** Markup, what XML cannot hold, and text that Excel would take for its own `_x0000_` escape. */
const NEEDS_ESCAPE = /[&<>\uFFFE\uFFFF]|[^\P{Cc}\t\n]|_(?=x[\dA-Fa-f]{4})/gu;

export const WORKSHEET_END = "</sheetData></worksheet>";

/** Everything up to the first row of data. Widths come before the data, so they are judged by a sample. */
export function writeWorksheetStart(columns: TableColumn[], sample: TableRow[]): string {
  const widths = columns.map(({ header, kind }, index) => {
    const longest = sample.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), header.length);
    const width = Math.min(MAX_WIDTH, Math.max(MIN_WIDTHS[kind], longest + 3));
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const headers = columns.map(({ header }, index) =>
    textCell(`${columnName(index)}1`, header, STYLES.header),
  );
  return (
    `${XML_DECLARATION}<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${widths.join("")}</cols><sheetData><row r="1">${headers.join("")}</row>`
  );
}

export function writeWorksheetRow(columns: TableColumn[], row: TableRow, rowNumber: number): string {
  const cells = columns.map((column, index) => {
    const value = row[index];
    return value ? writeCell(columnName(index) + rowNumber, column, value) : "";
  });
  return `<row r="${rowNumber}">${cells.join("")}</row>`;
}

function columnName(index: number): string {
  return (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function writeCell(address: string, column: TableColumn, value: string): string {
  if (isNumberCell(column, value) && isExactInExcel(value)) {
    const decimals = value.split(".")[1]?.length ?? 0;
    const style = column.kind === "amount" ? STYLES.amountByDecimals[decimals] : undefined;
    return `<c r="${address}" s="${style ?? STYLES.plain}"><v>${value}</v></c>`;
  }
  const day = column.kind === "date" ? dayNumber(value) : null;
  if (day !== null) return `<c r="${address}" s="${STYLES.date}"><v>${day}</v></c>`;
  return textCell(address, value, STYLES.plain);
}

function isExactInExcel(decimal: string): boolean {
  return decimal.replace(/[-.]/g, "").replace(/^0+|0+$/g, "").length <= MAX_EXACT_DIGITS;
}

function dayNumber(date: string): number | null {
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || date < FIRST_DATE) return null;
  const midnight = new Date(`${date}T00:00:00Z`);
  if (midnight.getUTCDate() !== Number(date.slice(8))) return null;
  return (midnight.getTime() - DAY_ZERO) / MILLISECONDS_PER_DAY;
}

/** An inline string, because a table of shared strings would have to be held in memory. */
function textCell(address: string, text: string, style: number): string {
  const escaped = text.slice(0, MAX_CELL_LENGTH).replace(NEEDS_ESCAPE, escapeCharacter);
  return `<c r="${address}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

function escapeCharacter(character: string): string {
  return ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}
