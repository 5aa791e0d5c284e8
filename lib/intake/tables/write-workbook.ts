import { Zip, ZipDeflate } from "fflate";
import type { TableColumn, TableRow } from "./table";
import { worksheetPath, writeWorkbookParts } from "./write-workbook-parts";
import { WORKSHEET_END, writeWorksheetRow, writeWorksheetStart } from "./write-worksheet";

const EXCEL_ROWS_PER_SHEET = 1_048_576;
/** Beyond this a zip file needs 64-bit sizes, which fflate does not write. */
const MAX_ZIP_BYTES = 2 ** 32 - 1;

/** A zip file that is written one part after another, and taken away as it grows. */
class Archive {
  private readonly output: Uint8Array[] = [];
  private readonly zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.output.push(chunk);
  });
  private part: ZipDeflate | undefined;
  private size = 0;

  startPart(path: string, text: string): void {
    this.part?.push(new Uint8Array(), true);
    this.part = new ZipDeflate(path, { level: 2 });
    this.zip.add(this.part);
    this.append(text);
  }

  append(text: string): void {
    const bytes = Buffer.from(text);
    this.size += bytes.length;
    if (this.size > MAX_ZIP_BYTES) throw new RangeError("The table is too large for a workbook.");
    if (bytes.length > 0) this.part?.push(bytes);
  }

  end(): void {
    this.part?.push(new Uint8Array(), true);
    this.zip.end();
  }

  take(): Uint8Array {
    return Buffer.concat(this.output.splice(0));
  }
}

/** Yields once for each page, even if that is no bytes. The parts that list the sheets come last. */
export async function* writeWorkbook(
  columns: TableColumn[],
  pages: AsyncIterable<TableRow[]>,
  rowsPerSheet = EXCEL_ROWS_PER_SHEET,
): AsyncGenerator<Uint8Array> {
  const archive = new Archive();
  let sheets = 0;
  let rowNumber = rowsPerSheet;

  function startSheet(sample: TableRow[]): void {
    if (sheets > 0) archive.append(WORKSHEET_END);
    archive.startPart(worksheetPath(++sheets), writeWorksheetStart(columns, sample));
    rowNumber = 1;
  }

  for await (const page of pages) {
    for (let done = 0; done < page.length; ) {
      if (rowNumber === rowsPerSheet) startSheet(page);
      const rows = page.slice(done, done + rowsPerSheet - rowNumber);
      archive.append(rows.map((row) => writeWorksheetRow(columns, row, ++rowNumber)).join(""));
      done += rows.length;
    }
    yield archive.take();
  }

  if (sheets === 0) startSheet([]);
  archive.append(WORKSHEET_END);
  for (const [path, xml] of writeWorkbookParts(sheets)) archive.startPart(path, xml);
  archive.end();
  yield archive.take();
}
