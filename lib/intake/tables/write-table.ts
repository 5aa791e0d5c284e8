import { setImmediate as nextTurn } from "node:timers/promises";
import { inExportTurn } from "@/lib/platform/services/export-turns";
import type { TableColumn, TableRow } from "./table";
import { writeCsvHeader, writeCsvRows } from "./write-csv";
import { writeWorkbook } from "./write-workbook";

/**
 * Holds one page at a time, and asks for the next only when the reader wants more. If `pages` throws, so
 * does the stream, so that a download fails instead of ending early.
 */
export function writeTable(
  format: "csv" | "xlsx",
  columns: TableColumn[],
  pages: AsyncGenerator<TableRow[]>,
): ReadableStream<Uint8Array> {
  return streamChunks(format === "csv" ? writeCsv(columns, pages) : writeWorkbook(columns, pages));
}

export function streamChunks(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  let isCancelled = false;
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller): Promise<void> {
        for (;;) {
          // Lets the server answer others, even when pages and the reader are always ready.
          await nextTurn();
          const { done, value } = await inExportTurn(() => chunks.next());
          if (isCancelled) return;
          if (done) return controller.close();
          if (value.length > 0) return controller.enqueue(value);
        }
      },
      async cancel(): Promise<void> {
        isCancelled = true;
        await chunks.return(undefined);
      },
    },
    { highWaterMark: 0 },
  );
}

/** The header waits for the first page: an export that fails at once sends nothing that looks like a file. */
async function* writeCsv(
  columns: TableColumn[],
  pages: AsyncIterable<TableRow[]>,
): AsyncGenerator<Uint8Array> {
  let unsentHeader = writeCsvHeader(columns);
  for await (const page of pages) {
    yield Buffer.from(unsentHeader + writeCsvRows(columns, page));
    unsentHeader = "";
  }
  yield Buffer.from(unsentHeader);
}
