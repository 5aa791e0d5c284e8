import { type AmountKind, kindOfLabel } from "./amount-labels";
import { withoutCurrency } from "./find-currency";
import { anyOf, type Cell, cellAbove, type Line, squash, textOf } from "./lines";
import { type PrintedAmount, parseAmounts, THOUSANDTHS } from "./parse-amounts";

/** A label with the amounts that follow it. More than one makes it a row of a table. */
export interface Entry {
  kind: AmountKind | undefined;
  values: number[];
  /** The label holds a percentage. */
  hasRate?: boolean;
  isNegative?: boolean;
  /** In brackets or before a minus sign, which may as well be a tick by a pen. */
  looksNegative?: boolean;
  /** Where each value is printed. */
  cells: Cell[];
  line: Line;
}

type ReadAmounts = (cell: Cell) => PrintedAmount[];

/** The dong in words, and whatever OCR makes of the yen's character, but no word that counts things or days. */
const UNIT = /^ ?(d[oô]ng\b|đồng|(?![点個名枚本件号番時分年日])\p{Script=Han}\)?$)/iu;

/** A rate that describes the goods, and not the tax that is named after it. */
const RATE_THEN_GOODS = /^\W*\p{L}+\W*\d+ ?%.*\bin[ck]/iu;

function hasWords(text: string): boolean {
  return /\p{L}.*\p{L}|\p{Script=Han}/u.test(withoutCurrency(text));
}

/** The nearest phrase decides, since anything may be printed further to the left. */
function kindOf(phrases: string[]): AmountKind | undefined {
  const words = phrases.map(withoutCurrency).filter(hasWords);
  const [nearest, beforeIt] = [kindOfLabel(words.at(-1) ?? ""), kindOfLabel(words.at(-2) ?? "")];
  const isSplitLabel = beforeIt === "total" && nearest !== undefined;
  return isSplitLabel ? kindOfLabel(words.slice(-2).join(" ")) : (nearest ?? beforeIt);
}

/** A label that closes a bracket which it never opened began on the line before. */
function withLabelStart(phrases: string[], lineBefore: Line): string[] {
  const start = lineBefore.at(-1)?.text ?? "";
  const isWrapped = /\([^)]*$/.test(start) && /^[^(]*\)/.test(phrases.join(""));
  return isWrapped ? [`${start} ${phrases.join(" ")}`] : phrases;
}

/** A line such as "18%: $9.00 (Total $59.00)" offers a total that nobody has paid. */
function isTipSuggestion(line: Line, entries: Entry[]): boolean {
  const hasTipRate = /(?<![\d.,])[123]?\d(\.0+)? ?%/.test(textOf(line));
  const isFirstATip = entries[0]?.kind === undefined || entries[0].kind === "tip";
  return hasTipRate && isFirstATip && entries.length > 1 && entries.at(-1)?.kind === "total";
}

const ITEM_HEADINGS =
  anyOf(`qty quanti price descri item artikel menge preis qte prix cantidad precio prezzo aantal
  ^(tax)?code prijs qtd preco dongia soluong mathang tenhang 単価 数量`);

/** Headings label the amounts below them in a summary, but not in a table of items or of tax rates. */
function headingsFor(line: Line, lineBefore: Line, readAmounts: ReadAmounts): Line {
  const isTable =
    ITEM_HEADINGS.test(squash(textOf(lineBefore))) ||
    line[0]?.text.includes("%") ||
    (lineBefore.length > 3 && kindOfLabel(lineBefore[0]?.text ?? "") === "tax") ||
    line.some((cell) => readAmounts(cell).length > 1);
  return isTable || lineBefore.some((cell) => readAmounts(cell).length > 0) ? [] : lineBefore;
}

function entriesOf(line: Line, lineBefore: Line, readAmounts: ReadAmounts): Entry[] {
  const entries: Entry[] = [];
  const headings = headingsFor(line, lineBefore, readAmounts);
  let phrases: string[] = [];
  let labelled: Entry | undefined;
  for (const cell of line) {
    let position = 0;
    for (const { value, start, end } of readAmounts(cell)) {
      phrases.push(cell.text.slice(position, start));
      const isNegative = /(^|[\s:])[-−](\p{Sc} ?|[A-Z]{2,3} ?)?$|\p{Sc}-$/u.test(phrases.at(-1) ?? "");
      if (phrases.some(hasWords) || (!labelled && headings.length === 0)) {
        const kind = kindOf(withLabelStart(phrases, headings));
        const hasRate = phrases.join("").includes("%");
        // "Total 6% supplies" covers one rate of several.
        const isPart =
          (kind === "total" && hasRate) ||
          (kind === "gross_total" && RATE_THEN_GOODS.test(phrases.join(" ")));
        labelled = { kind: isPart ? "part_total" : kind, values: [], cells: [], line, hasRate, isNegative };
        entries.push(labelled);
      }
      if (labelled) {
        labelled.values.push(value);
        labelled.cells.push(cell);
        labelled.looksNegative = /^-|^\)/.test(cell.text.slice(end)) && !/\(.*\p{L}{2}|¥/u.test(textOf(line));
      } else {
        const isLoneLabel =
          headings.length === 1 && line.filter(({ text }) => withoutCurrency(text).trim()).length === 1;
        const heading = isLoneLabel ? headings[0] : cellAbove(cell, headings);
        entries.push({
          kind: kindOf([heading?.text ?? ""]),
          values: [value],
          cells: [cell],
          line,
          isNegative,
        });
      }
      [phrases, position] = [[], end];
    }
    phrases.push(cell.text.slice(position));
  }
  const [first] = entries;
  // "$20.00 due on 5 March" and "$20.00 paid" put the label last.
  if (first && !first.kind && /^\W*(due|paid)\b/i.test(withoutCurrency(phrases.join(" ")))) {
    first.kind = "balance";
  }
  return isTipSuggestion(line, entries) ? [] : entries;
}

/** Among amounts with decimals, a whole number is a count or a code, or has lost its point to OCR. */
function isMoney(cell: Cell, amount: PrintedAmount, usesDecimals: boolean): boolean {
  // In a currency with no decimals, "500.00" is "500.000" with a zero lost.
  if (amount.hasDecimals) return usesDecimals || cell.exact || amount.value >= 1000 * THOUSANDTHS;
  const [before, after] = [cell.text.slice(0, amount.start), cell.text.slice(amount.end)];
  if (!usesDecimals)
    return !/[#*\d/-]$/.test(before) && !hasWords(after.replace(UNIT, "")) && !/^[/点]|^-./.test(after);
  const isGrouped = /\d[,.]\d{3}$/.test(cell.text.slice(0, amount.end)) && before === "" && after === "";
  return cell.exact && (isGrouped || /\p{Sc} ?$/u.test(before) || /^ ?\p{Sc}/u.test(after));
}

/** Where amounts have no decimals, only its size tells the number of items or a rate from the amount beside it. */
function withoutCount(entry: Entry): Entry {
  const [count = 0, amount = 0] = entry.values;
  const hasCount = count < 100 * THOUSANDTHS && amount > 50 * count && entry.kind !== "tax";
  // OCR has lost the percent sign.
  const hasRate = entry.kind === "tax" && [5, 8, 10].includes(count / THOUSANDTHS) && amount > count;
  return hasCount || hasRate
    ? { ...entry, values: entry.values.slice(1), cells: entry.cells.slice(1) }
    : entry;
}

export interface Ledger {
  entries: Entry[];
  /** The number of decimals in its amounts. */
  digits: number;
  /** Many lines were read with doubt, so some amounts were probably not read at all. */
  isFaint: boolean;
  /** -1 for a refund, whose entries are still without a sign. */
  sign: 1 | -1;
}

export function listEntries(lines: Line[], currencyDigits: number): Omit<Ledger, "sign"> {
  const amounts = new Map(lines.flat().map((cell) => [cell, parseAmounts(cell.text, currencyDigits)]));
  const withDecimals = [...amounts.values()].flat().filter(({ hasDecimals }) => hasDecimals).length;
  const usesDecimals = currencyDigits > 0 && withDecimals > 0;
  const readAmounts: ReadAmounts = (cell) =>
    (amounts.get(cell) ?? []).filter((amount) => isMoney(cell, amount, usesDecimals));
  const entries = lines.flatMap((line, index) => entriesOf(line, lines[index - 1] ?? [], readAmounts));
  return {
    entries: usesDecimals ? entries : entries.map(withoutCount),
    digits: usesDecimals ? currencyDigits : 0,
    isFaint: lines.flat().filter(({ confidence }) => confidence < 0.8).length > lines.flat().length / 3,
  };
}
