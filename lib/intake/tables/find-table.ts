import { t } from "@/lib/language";
import { alignSections } from "./align-sections";
import {
  type Cell,
  cut,
  isBlank,
  quote,
  type Sheet,
  type SheetRow,
  type SkippedRow,
  textOf,
  widthOf,
  wordsOf,
} from "./cells";
import { MAX_DATA_ROWS, MAX_TITLE_ROWS, tooManyRows } from "./limits";

/** What a kind of table looks like. */
export interface TableClues {
  /** What a header with these words is for, if it is a known one. */
  meaningOf(words: string): string | undefined;
  /** True for a value that no header would be, such as a date. */
  isData(cell: Cell): boolean;
  /** Mends the rows of a CSV file in which a separator was not quoted. */
  rejoin?(rows: SheetRow[], header: SheetRow | undefined): SheetRow[];
  /** Given the rows and the header's width, says of a wider row whether its values are still under their headers. */
  linesUp?(rows: SheetRow[], width: number): (row: SheetRow) => boolean;
}

export interface Table {
  /** All different. A column with no header is "Column 3". */
  headers: string[];
  titles: SheetRow[];
  rows: SheetRow[];
  skipped: SkippedRow[];
}

/** The header's place among the rows (-1 for none), and how many known meanings it has. */
function findHeader({ rows }: Sheet, clues: TableClues): { index: number; meanings: number } {
  const top = rows.slice(0, MAX_TITLE_ROWS).map(({ cells }) => cells.filter((cell) => !isBlank(cell)));
  const holdsData = top.map((cells) => cells.some(clues.isData));
  const widest = Math.max(...top.map((cells) => cells.length));
  const isWide = (cells: Cell[] = []): boolean => cells.length > widest / 2;
  let best = { index: -1, meanings: 1 };
  for (const [index, cells] of top.entries()) {
    if (holdsData[index]) continue;
    const meanings = new Set(cells.flatMap((cell) => clues.meaningOf(wordsOf(cell)) ?? [])).size;
    // A summary above the table can have as many known words as its header, but fewer columns.
    const isWider = meanings === best.meanings && cells.length > (top[best.index] ?? cells).length;
    if (meanings > best.meanings || isWider) best = { index, meanings };
  }
  // A header in an unknown language is known by its place: just above the first full row of data.
  const firstData = top.findIndex((cells, index) => holdsData[index] && isWide(cells));
  const followsData = firstData >= 0 && firstData < best.index && !isWide(top[best.index]);
  if (best.index >= 0 && !followsData) return best;
  const above = firstData - 1;
  return { index: isWide(top[above]) && !holdsData[above] ? above : -1, meanings: 0 };
}

function nameColumns(cells: Cell[], width: number): string[] {
  const names = new Set<string>();
  for (let index = 0; index < width; index++) {
    const written = cut(textOf(cells[index]), 150) || `Column ${index + 1}`;
    let name = written;
    for (let copy = 2; names.has(name); copy++) name = `${written} (${copy})`;
    names.add(name);
  }
  return [...names];
}

function whyNotData(
  row: SheetRow,
  header: SheetRow,
  linesUp?: (row: SheetRow) => boolean,
): string | undefined {
  if (header.cells.every((cell, index) => cell === (row.cells[index] ?? "")))
    return t("It repeats the header.");
  const [width, count] = [widthOf(row.cells), header.cells.length];
  // In CSV, a separator that was not quoted pushes the values after it under the wrong headers.
  if (width > count && !linesUp?.(row)) {
    return t("It has {width} cells where the header has {count}.", { width, count });
  }
}

/** Takes the sheet whose header has the most known columns, and the rows below that header. */
export function findTable([first, ...others]: [Sheet, ...Sheet[]], clues: TableClues): Table {
  const locate = (sheet: Sheet) => ({ sheet, ...findHeader(sheet, clues) });
  const located = [locate(first), ...others.map(locate)] as const;
  const { sheet, index } = located.reduce((best, next) =>
    next.meanings > best.meanings || (best.meanings === 0 && next.sheet.rows.length > best.sheet.rows.length)
      ? next
      : best,
  );
  const header = sheet.rows[index];
  const { start, below } = header ? alignSections(sheet.rows, header) : { start: 0, below: sheet.rows };
  if (below.length > MAX_DATA_ROWS) throw tooManyRows();

  const rows: SheetRow[] = [];
  const skipped = located
    .filter((other) => other.sheet !== sheet && other.meanings > 0)
    .map((other) => ({
      row: other.sheet.rows[other.index]?.row ?? 1,
      reason: t("The sheet {name} was not read. Save it as a file of its own.", {
        name: quote(other.sheet.name ?? ""),
      }),
    }));
  const isCsv = sheet.name === null;
  const mended = (isCsv && clues.rejoin?.(below, header)) || below;
  const linesUp = isCsv ? clues.linesUp?.(mended, header?.cells.length ?? 0) : () => true;
  for (const row of mended) {
    const reason = header && whyNotData(row, header, linesUp);
    if (reason) skipped.push({ row: row.row, reason });
    else rows.push(row);
  }
  const width = rows.reduce((most, row) => Math.max(most, widthOf(row.cells)), widthOf(header?.cells ?? []));
  const titles = sheet.rows.slice(0, start);
  return { headers: nameColumns(header?.cells ?? [], width), titles, rows, skipped };
}
