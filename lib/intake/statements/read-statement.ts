import { openFile } from "../tables/open-file";
import { readSheets } from "../tables/read-sheets";
import { findStatementTable } from "./find-statement-table";
import type { StatementOptions } from "./options";
import { refuseOtherFormats } from "./other-formats";
import { isCamt, readCamtStatement } from "./read-camt-statement";
import { isMt940, readMt940Statement } from "./read-mt940-statement";
import { isOfx, readOfxStatement } from "./read-ofx-statement";
import { readTableStatement } from "./read-table-statement";
import type { ReaderContext, StatementReading } from "./reading";

/** Reads a statement in any format. What neither the file nor `options` settles comes back as a question. */
export async function readStatement(
  bytes: Uint8Array,
  options: StatementOptions,
  defaultCurrency: string,
  context: ReaderContext = {},
): Promise<StatementReading> {
  const file = await openFile(bytes);
  if ("text" in file) {
    const { text } = file;
    if (isOfx(text)) return readOfxStatement(text, options, defaultCurrency);
    if (isCamt(text)) return readCamtStatement(text, options.currency ?? defaultCurrency);
    refuseOtherFormats(text);
    if (isMt940(text)) return readMt940Statement(text, options.currency ?? defaultCurrency);
  }
  const table = findStatementTable(await readSheets(file), options.columns ?? {});
  return readTableStatement(table, options, defaultCurrency, context);
}
