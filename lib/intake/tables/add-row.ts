import { isBlank, type SheetRow } from "./cells";
import { MAX_COLUMNS, MAX_DATA_ROWS, MAX_TITLE_ROWS, tooManyColumns, tooManyRows } from "./limits";

const LAST_ROW_IN_EXCEL = 1_048_576;

/** Keeps a row unless it is blank, and stops the reading as soon as a limit is passed. */
export function addRow(rows: SheetRow[], { row, cells }: SheetRow): void {
  if (row > LAST_ROW_IN_EXCEL) throw tooManyRows();
  const width = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  if (width === 0) return;
  if (width > MAX_COLUMNS) throw tooManyColumns();
  if (rows.push({ row, cells: cells.slice(0, MAX_COLUMNS) }) > MAX_DATA_ROWS + MAX_TITLE_ROWS) {
    throw tooManyRows();
  }
}
