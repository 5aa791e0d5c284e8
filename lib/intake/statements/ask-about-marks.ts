import { t } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { isCurrencyCode } from "@/lib/money/currencies";
import { groupBy } from "@/lib/platform/group-by";
import { type Cell, quote, textOf, wordsOf } from "../tables/cells";
import { type Column, variety } from "../tables/columns";
import type { Layout } from "./layout";
import { DATE_ORDERS } from "./read-date";
import { type Entry, markOf } from "./read-entry";
import type { StatementQuestion } from "./reading";
import { CHARGED, DESCRIBES_ROW, KIND_OF_MONEY_BACK, NOT_CHARGED, PURCHASE, SPENDING } from "./vocabulary";

/** What is known of the rows before their marks are looked at. */
export interface MarkEvidence {
  entries: Entry[];
  layout: Layout;
  cellsOf(entry: Entry): Cell[];
  /** The money that came in, in thousandths. */
  incoming(entry: Entry): number;
  /** Nothing tells money back from spending, so a mark may. */
  lacksSigns: boolean;
}

/** The rows that have one text in one column. */
interface Marked {
  column: Column;
  text: string;
  entries: Entry[];
}

const SURELY_CHARGED = new RegExp(
  `${CHARGED.source}|^(card |payment )?(charged|sent|paid|received|refunded)$`,
);

const MOST_MARKS = 4;
const LONGEST_MARK = 24;
const MOST_TOTALS = 4;

function groupsOf(column: Column, entries: Entry[], { cellsOf }: MarkEvidence): Marked[] {
  const groups = groupBy(entries, (entry) => String(cellsOf(entry)[column.index] ?? "").trim());
  return [...groups].map(([text, marked]) => ({ column, text, entries: marked }));
}

/** With few words, used again and again, a column sorts the rows and does not describe them. */
function marksIn(column: Column, evidence: MarkEvidence): Marked[] {
  const isShort = (cell: Cell): boolean =>
    String(cell).length <= LONGEST_MARK && !/\d.*\d/.test(String(cell));
  if (variety(column) > MOST_MARKS || !column.sample.every(isShort)) return [];
  const groups = groupsOf(column, evidence.entries, evidence);
  return groups.length > 1 && groups.length <= MOST_MARKS ? groups : [];
}

/** Of two statuses that are both kept, one may mean that nothing was charged. */
function unknownStatuses(marks: Marked[]): Marked[] {
  const written = marks.filter(({ text }) => text);
  return written.length > 1 ? written.filter(({ text }) => !SURELY_CHARGED.test(wordsOf(text))) : [];
}

/** In any language, "not booked" is "booked" with a few more letters. */
function negations(marks: Marked[]): Marked[] {
  const negates = (longer: string, shorter: string): boolean =>
    shorter.length > 1 &&
    longer !== shorter &&
    longer.endsWith(shorter) &&
    longer.length - shorter.length <= 6;
  return marks.filter(
    ({ text }) =>
      NOT_CHARGED.test(wordsOf(text)) || marks.some((other) => negates(wordsOf(text), wordsOf(other.text))),
  );
}

/** Payments that are still pending are the newest, and the fewer. */
function newestOnly(marks: Marked[], { incoming }: MarkEvidence): Marked[] {
  const [rare, usual, third] = marks.toSorted((one, other) => one.entries.length - other.entries.length);
  if (!rare?.text || !usual?.text || third || rare.entries.length * 3 > usual.entries.length) return [];
  const signs = new Set(usual.entries.map((entry) => Math.sign(incoming(entry))));
  if (!rare.entries.some((entry) => signs.has(Math.sign(incoming(entry))))) return [];
  const isNewest = DATE_ORDERS.some((order) => {
    const daysOf = ({ entries }: Marked): string[] => entries.map(({ dates }) => dates[order] ?? "").sort();
    const [first = ""] = daysOf(rare);
    return first !== "" && first >= (daysOf(usual).at(-1) ?? "");
  });
  return isNewest ? [rare] : [];
}

/** Where no amount has a sign, any mark that is not known to mean spending may stand for one. */
function possibleSigns(marks: Marked[], { entries, layout }: MarkEvidence): Marked[] {
  const isKnown = (words: string): boolean =>
    [PURCHASE, SPENDING, KIND_OF_MONEY_BACK, SURELY_CHARGED].some((pattern) => pattern.test(words));
  const repeats = marks.length === 2 ? entries.length > 2 : marks.length * 2 <= entries.length;
  const isKind = marks.some(({ column }) => layout.kinds.includes(column));
  const isSorted = repeats || isKind || marks.every(({ text }) => /^\D{0,3}$/.test(text));
  // A note on a row or two is no mark, unless it is as short as one.
  const isNote = marks.some(({ text }) => !text) && marks.some(({ text }) => text.includes(" "));
  return isSorted && !isNote ? marks.filter(({ text }) => text && !isKnown(wordsOf(text))) : [];
}

function doubtfulMarks(evidence: MarkEvidence): Marked[] {
  const { layout, lacksSigns } = evidence;
  const explained = [layout.merchant, layout.fee, ...layout.statuses, ...layout.descriptions];
  const unexplained = layout.texts.filter(
    (column) =>
      !explained.includes(column) &&
      !DESCRIBES_ROW.test(column.words) &&
      !column.sample.every((cell) => /\p{Sc}/u.test(String(cell)) || isCurrencyCode(String(cell))),
  );
  return [
    ...layout.statuses.flatMap((column) => unknownStatuses(marksIn(column, evidence))),
    ...unexplained.flatMap((column) => {
      const marks = marksIn(column, evidence);
      const statuses = layout.kinds.includes(column)
        ? []
        : [...negations(marks), ...newestOnly(marks, evidence)];
      return [...statuses, ...(lacksSigns ? possibleSigns(marks, evidence) : [])];
    }),
  ];
}

/** Dated rows at the end that repeat a sum of the rows above, and the opening balance that such a sum includes. */
function possibleTotals(evidence: MarkEvidence): Marked[] {
  const { entries, layout, incoming, cellsOf } = evidence;
  const amounts = entries.map(incoming);
  const total = (part: number[]): number => sumOf(part, (amount) => amount);
  for (let end = Math.max(2, entries.length - MOST_TOTALS); end < entries.length; end++) {
    const above = amounts.slice(0, end);
    const parts = [above.slice(1), above].flatMap((part) => [
      part.filter((amount) => amount < 0),
      part.filter((amount) => amount > 0),
      part,
    ]);
    const summed = amounts.slice(end).map((amount) => parts.find((part) => total(part) === amount) ?? []);
    // That one amount is the sum of two others is too often chance.
    if (!summed[0]?.length || !summed.some((part) => part.length > 2)) continue;
    const hasOpening = summed.length > 1 && summed.includes(above);
    return [...entries.slice(0, hasOpening ? 1 : 0), ...entries.slice(end)].flatMap((entry) => {
      const column = layout.texts.find(({ index }) => textOf(cellsOf(entry)[index]) === entry.merchant);
      return column && entry.merchant ? groupsOf(column, [entry], evidence) : [];
    });
  }
  return [];
}

/** Asks about each text that could change what its rows come to. It is for files whose balance proves nothing. */
export function askAboutMarks(evidence: MarkEvidence): StatementQuestion[] {
  const doubtful = [...doubtfulMarks(evidence), ...possibleTotals(evidence)];
  const byMark = new Map(doubtful.map((marked) => [markOf(marked.column, marked.text), marked]));
  return [...byMark].flatMap(([mark, { column, text, entries }]) => {
    const [first] = entries;
    if (!first || evidence.layout.marks[mark]) return [];
    const message = t(
      "Row {row}, for {amount}, has {text} in the column {header}. Should such rows be kept as they are, counted as refunds, or left out?",
      { row: first.row, amount: quote(first.amount.cell), text: quote(text), header: quote(column.header) },
    );
    return { option: `marks.${mark}` as const, message };
  });
}
