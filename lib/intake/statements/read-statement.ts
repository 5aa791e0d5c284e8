import { openFile } from "../tables/open-file";
import { readSheets } from "../tables/read-sheets";
import type { StatementOptions } from "./options";
import { isOfx, readOfxStatement } from "./read-ofx-statement";
import { readTableStatement } from "./read-table-statement";
import type { StatementReading } from "./reading";

/** Reads a CSV, XLSX or OFX statement. What neither the file nor `options` settles comes back as a question. */
export async function readStatement(
  bytes: Uint8Array,
  options: StatementOptions,
  defaultCurrency: string,
): Promise<StatementReading> {
  const file = await openFile(bytes);
  if ("text" in file && isOfx(file.text)) return readOfxStatement(file.text, options, defaultCurrency);
  return readTableStatement(await readSheets(file), options, defaultCurrency);
}
