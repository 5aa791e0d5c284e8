import { groupBy } from "@/lib/platform/group-by";
import { type Cell, isBlank, type SheetRow, widthOf } from "../tables/cells";
import { readAmount } from "./read-amount";
import { isReadable, readDate } from "./read-date";

/** What the rows of the usual length have in one place. */
interface Place {
  hasFigures: boolean;
  hasDecimals: boolean;
  isAlwaysFilled: boolean;
  isPadded: boolean;
}

const SAMPLE_SIZE = 200;
const PADDED = /^ /;

function isFigure(cell: Cell): boolean {
  return readAmount(cell) !== undefined || isReadable(readDate(cell));
}

function placesOf(models: Cell[][], length: number): Place[] {
  return Array.from({ length }, (_, index) => {
    const filled = models.map((cells) => String(cells[index] ?? "")).filter((cell) => !isBlank(cell));
    const hasFigures = filled.length > 0 && filled.every(isFigure);
    return {
      hasFigures,
      hasDecimals: hasFigures && filled.some((cell) => /\.\d\d\D*$/.test(cell)),
      isAlwaysFilled: filled.length === models.length,
      isPadded: filled.some((cell) => PADDED.test(cell)),
    };
  });
}

function fits(cell: Cell, { hasFigures, isAlwaysFilled }: Place): boolean {
  return !hasFigures || (isBlank(cell) ? !isAlwaysFilled : isFigure(cell));
}

/** The row with each piece that cannot stand in its place put back on the one before, if that makes all of it fit. */
function rejoin(cells: Cell[], places: Place[]): Cell[] {
  const joined: string[] = [];
  let spare = cells.length - places.length;
  for (const cell of cells.map(String)) {
    const [last = "", beforeLast = ""] = [joined.at(-1), joined.at(-2)];
    const [own, next] = [places[joined.length - 1], places[joined.length]];
    // In "Gate,1,234.50" the 1 could also end the text.
    const isThousands =
      own?.hasDecimals &&
      /^\W*\d{1,3}(,\d{3})*$/.test(last) &&
      /^\d{3}(\.\d+)?\W*$/.test(cell) &&
      !(/^\s*\d+$/.test(last) && /\p{L}/u.test(beforeLast));
    const isText =
      own?.hasFigures === false &&
      next &&
      (!fits(cell, next) || (!next.isPadded && /^ \p{L}/u.test(cell) && /\p{L}/u.test(last)));
    if (spare > 0 && (isThousands || isText)) {
      // A blank is no piece of text: it shows that the text before it has moved.
      joined[joined.length - 1] = isBlank(cell) ? last : `${last},${cell}`;
      spare -= 1;
    } else joined.push(cell);
  }
  const isMended =
    (spare === 0 || widthOf(joined) > places.length) &&
    places.every((place, index) => fits(joined[index] ?? "", place));
  return isMended ? joined : cells;
}

/** In CSV, a separator that was not quoted pushes the cells after it to the right. The other rows show where they belong. */
export function rejoinCells(rows: SheetRow[], header: SheetRow | undefined): SheetRow[] {
  const dated = rows
    .slice(0, SAMPLE_SIZE)
    .map(({ cells }) => cells)
    .filter((cells) => cells.some((cell) => isReadable(readDate(cell))));
  const [usual = []] = [...groupBy(dated, ({ length }) => length).values()]
    .filter(([cells = []]) => !header || widthOf(cells) <= header.cells.length)
    .sort((one, other) => other.length - one.length || (one[0]?.length ?? 0) - (other[0]?.length ?? 0));
  const length = usual[0]?.length ?? 0;
  if (length === 0 || length < widthOf(header?.cells ?? [])) return rows;
  const places = placesOf(usual, length);
  return rows.map((row) => (row.cells.length > length ? { ...row, cells: rejoin(row.cells, places) } : row));
}
