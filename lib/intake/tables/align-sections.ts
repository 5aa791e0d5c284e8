import { isBlank, type SheetRow, textOf } from "./cells";

const FEWEST_HEADERS = 3;

/**
 * A file can have several sections, each headed by some of the same names. This moves their cells under the chosen
 * header's, and says where the first section starts. A section's own header then reads as a repeat of that one.
 */
export function alignSections(rows: SheetRow[], header: SheetRow): { start: number; below: SheetRow[] } {
  const names = header.cells.map(textOf);
  const heads = ({ cells }: SheetRow): boolean =>
    cells.every((cell) => isBlank(cell) || header.cells.includes(cell)) &&
    cells.filter((cell) => !isBlank(cell)).length >= FEWEST_HEADERS;
  const start = rows.findIndex((row) => row === header || heads(row));
  let places: number[] | undefined;
  const aligned = rows.slice(start).map((row) => {
    if (row !== header && !heads(row))
      return places ? { row: row.row, cells: places.map((place) => row.cells[place] ?? "") } : row;
    const own = row.cells.map(textOf);
    const isSame = names.every((name, index) => name === (own[index] ?? ""));
    places = isSame ? undefined : names.map((name) => (name ? own.indexOf(name) : -1));
    return { row: row.row, cells: header.cells };
  });
  return { start, below: aligned.slice(1) };
}
