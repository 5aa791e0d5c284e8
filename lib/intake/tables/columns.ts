import type { Phrase } from "@/lib/language";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { type Cell, isBlank, quote, wordsOf } from "./cells";
import type { Table } from "./find-table";

export interface Column {
  index: number;
  header: string;
  words: string;
  /** Filled cells from all through the table. */
  sample: Cell[];
  /** The first rows' cells, blank or not. */
  top: Cell[];
  /** The share of rows that have a value here. */
  fill: number;
}

/** Something that the file does not settle, and the option that would. */
export interface Question<Option extends string> {
  option: Option;
  message: string;
}

const SAMPLE_SIZE = 200;
const TOP_SIZE = 50;

export function columnsOf({ headers, rows }: Pick<Table, "headers" | "rows">): Column[] {
  return headers.map((header, index) => {
    const all = rows.map(({ cells }) => cells[index] ?? "");
    const filled = all.filter((cell) => !isBlank(cell));
    const stride = Math.ceil(filled.length / SAMPLE_SIZE);
    const sample = filled.filter((_, at) => at % stride === 0);
    const fill = filled.length / Math.max(all.length, 1);
    return { index, header, words: wordsOf(header), sample, top: all.slice(0, TOP_SIZE), fill };
  });
}

export function findNamed(columns: Column[], header: string): Column | undefined {
  const words = wordsOf(header);
  return (
    columns.find((column) => column.header === header) ??
    columns.find((column) => words !== "" && column.words === words)
  );
}

/** True when at least half of the column's values pass. */
export function holds({ sample }: Column, test: (cell: Cell) => boolean): boolean {
  return sample.length > 0 && sample.filter(test).length * 2 >= sample.length;
}

/** How many different values the sample has. */
export function variety({ sample }: Column): number {
  return new Set(sample).size;
}

/** True where the file gives the column no header. */
export function isUnheaded({ header, index }: Column): boolean {
  return header === `Column ${index + 1}`;
}

/** The columns that match the earliest pattern that any of them matches. */
export function bestNamed(columns: Column[], patterns: RegExp[]): Column[] {
  const pattern = patterns.find((candidate) => columns.some(({ words }) => candidate.test(words)));
  return columns.filter(({ words }) => pattern?.test(words));
}

function describe(columns: Column[]): string {
  return columns
    .slice(0, 8)
    .map(({ header, sample: [example] }) => quote(header) + (isBlank(example) ? "" : ` (${quote(example)})`))
    .join(", ");
}

function askWhich(what: Phrase, candidates: Column[], all: Column[]): string {
  return candidates.length > 0
    ? t("Which column holds the {what}? It could be {columns}.", { what, columns: describe(candidates) })
    : t("Which column holds the {what}? None was recognised among {columns}.", {
        what,
        columns: describe(all),
      });
}

export function askForMissing(what: Phrase, header: string, all: Column[]): string {
  return t("The file has no column {header}. Choose the {what} from {columns}.", {
    header: quote(header),
    what,
    columns: describe(all),
  });
}

/** `choose` takes the column that was given for a field, or its only candidate. Failing that, it adds a question. */
export function columnChooser<Field extends string>(
  columns: Column[],
  given: Partial<Record<Field, string | null>>,
  names: Record<Field, Phrase>,
) {
  const questions: Question<`columns.${Field}`>[] = [];
  function choose(field: Field, candidates: Column[], required = false): Column | undefined {
    const header = given[field];
    if (header === null) return undefined;
    const chosen = header ? findNamed(columns, header) : candidates.length === 1 ? candidates[0] : undefined;
    if (!chosen && (header || required || candidates.length > 1)) {
      const what = names[field];
      const message = header ? askForMissing(what, header, columns) : askWhich(what, candidates, columns);
      questions.push({ option: `columns.${field}`, message });
    }
    return chosen;
  }
  return { choose, questions };
}

/** Refuses a reading that left something open, with each question at the option that answers it. */
export function requireAnswered<Reading extends { questions: Question<string>[] }>({
  questions,
  ...reading
}: Reading): Omit<Reading, "questions"> {
  if (questions.length === 0) return reading;
  const errors = Object.fromEntries(questions.map(({ option, message }) => [`options.${option}`, message]));
  const detail = questions.map(({ option, message }) => `${message} (${option})`).join(" ");
  throw new Problem("invalid", detail, errors);
}
