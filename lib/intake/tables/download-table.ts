import { Download } from "@/lib/platform/download";
import { inBatches } from "@/lib/platform/in-batches";
import { startPacing } from "@/lib/platform/services/pace";
import type { TableColumn, TableRow } from "./table";
import { writeTable } from "./write-table";

export const TABLE_MEDIA_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
} as const;

const ROWS_A_TURN = 50;

export type TableFormat = keyof typeof TABLE_MEDIA_TYPES;

export type Columns<Row> = [
  header: string,
  kind: TableColumn["kind"],
  cell: (row: Row) => string | number | null | undefined,
][];

/**
 * Streams rows as a spreadsheet. `nextPage` is given the last row so far, and ends the file with an empty
 * page. No transaction stays open meanwhile, so a slow reader holds nobody up.
 */
export function downloadTable<Row>(
  name: string,
  format: TableFormat,
  columns: Columns<Row>,
  nextPage: (last?: Row) => Promise<Row[]>,
): Download {
  async function* pages(): AsyncGenerator<TableRow[]> {
    const pace = startPacing();
    for (let rows = await nextPage(); rows.length > 0; rows = await nextPage(rows.at(-1))) {
      for (const batch of inBatches(rows, ROWS_A_TURN)) {
        await pace();
        yield batch.map((row) => columns.map(([, , cell]) => cell(row)?.toString() ?? null));
      }
    }
  }
  const heads = columns.map(([header, kind]) => ({ header, kind }));
  return new Download(`${name}.${format}`, TABLE_MEDIA_TYPES[format], writeTable(format, heads, pages()));
}
