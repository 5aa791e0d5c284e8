import { sha256 } from "@/lib/platform/secrets";
import { wordsOf } from "../tables/cells";
import type { Table } from "../tables/find-table";
import { isReadable, readDate } from "./read-date";
import { OWN_ACCOUNT } from "./vocabulary";

/**
 * The same for each month's export of one account: its headers, its account if it names one, and how it writes a date.
 * A file with no header has only its width and the place of its dates.
 */
export function layoutKey({ headers, rows }: Table): string {
  const { cells = [] } = rows.find((row) => row.cells.some((cell) => isReadable(readDate(cell)))) ?? {};
  const dateIndex = cells.findIndex((cell) => isReadable(readDate(cell)));
  const dateShape = String(cells[dateIndex] ?? "")
    .replace(/[\p{L}\p{N}]+/gu, "_")
    .slice(0, 5);
  const named = headers.filter((header, index) => header !== `Column ${index + 1}`).map(wordsOf);
  const place = headers.findIndex((header) => OWN_ACCOUNT.test(wordsOf(header)));
  const isOneAccount =
    place >= 0 && rows.every((row) => [cells[place], "", undefined].includes(row.cells[place]));
  const columns = named.length > 0 ? named : [cells.length, dateIndex];
  return sha256(JSON.stringify([columns, dateShape, isOneAccount ? cells[place] : null])).slice(0, 22);
}
