import { Readable } from "node:stream";
import Papa from "papaparse";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { SheetRow } from "./cells";
import { sliceInTurns } from "./in-turns";
import { addRow, damaged } from "./limits";

const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 64 * 1024;
const OVERLONG_LINE = /^.{100000}/m;

/** Some banks put spaces around a quoted cell, or leave a cell such as `"Luna" Cafe` unquoted. Neither is valid CSV. */
function mendQuotes(text: string, delimiter: string): string {
  const [edge, plain] = [`[${delimiter}\\n]`, `[^"${delimiter}\\n]`];
  return text
    .replace(new RegExp(`(${edge}) +("${plain}[^"\\n]*") *(?=${edge}|$)`, "g"), "$1$2")
    .replace(new RegExp(`(${edge})"(${plain}+)"( *(?! )${plain}+)(?=${edge}|$)`, "g"), '$1"""$2""$3"');
}

/** The one that gives the most rows of one width. Papa's own guess is misled by titles and decimal commas. */
function chooseDelimiter(sample: string): string {
  let best = { delimiter: ",", score: 0 };
  for (const delimiter of DELIMITERS) {
    const rowsByWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(mendQuotes(sample, delimiter), { delimiter, newline: "\n" })
      .data) {
      const count = (rowsByWidth.get(length) ?? 0) + 1;
      rowsByWidth.set(length, count);
      const score = count ** 2 * (length - 1);
      if (score > best.score) best = { delimiter, score };
    }
  }
  return best.delimiter;
}

/** Some banks write ="0123" to keep Excel from changing a value. */
function withoutFormula(cell: string): string {
  return cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell;
}

export async function readCsv(source: string): Promise<SheetRow[]> {
  const text = source.replace(/\r\n?/g, "\n");
  if (OVERLONG_LINE.test(text)) {
    throw new Problem("too_large", t("The file has a line of more than 100,000 characters."));
  }
  const rows: SheetRow[] = [];
  const delimiter = chooseDelimiter(text.slice(0, SAMPLE_LENGTH));
  const input = Readable.from(sliceInTurns(mendQuotes(text, delimiter)));
  let row = 0;
  await new Promise((resolve, reject) => {
    Papa.parse<string[]>(input, {
      delimiter,
      newline: "\n",
      step({ data, errors }) {
        row += 1;
        // A stray quotation mark matters when it has swallowed the rows after it.
        if (errors.length > 0 && data.some((cell) => cell.includes("\n"))) {
          throw damaged(t("a quotation mark on row {row} is not closed", { row }));
        }
        // In "Cafe "Luna"","4.50" the marks around the name were not doubled, so two cells ran together.
        const cells = errors.length > 0 ? data.flatMap((cell) => cell.split(`"${delimiter}"`)) : data;
        addRow(rows, { row, cells: cells.map(withoutFormula) });
      },
      complete: resolve,
      error: reject,
    });
  }).finally(() => input.destroy());
  return rows;
}
