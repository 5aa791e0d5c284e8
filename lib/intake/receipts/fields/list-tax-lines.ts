import { TOTAL_KINDS } from "./amount-labels";
import { anyOf, type Cell, type Line, squash, textOf } from "./lines";
import type { Entry, Ledger } from "./list-entries";
import { THOUSANDTHS } from "./parse-amounts";

/** An amount of tax in thousandths, with the percentage that is printed for it. */
export interface TaxLine {
  value: number;
  rate?: number;
  /** The amount before tax, where it is printed too and the arithmetic holds. */
  net?: number;
  cell: Cell;
  line: Line;
}

const HIGHEST_RATE = 28;
const MOST_COLUMNS = 6;

function ratesIn(line: Line): number[] {
  const matches = textOf(line).matchAll(/(?<![\d.,])(\d\d?(?:[.,] ?\d{1,4})?) {0,2}%/g);
  return [...matches]
    .map(([, rate = ""]) => Number(rate.replace(/, ?|\. /, ".")))
    .filter((rate) => rate <= HIGHEST_RATE);
}

/** In a table the percent sign may be in the heading, and the rate then looks like any other number. */
function bareRatesIn(line: Line): number[] {
  const matches = textOf(line).matchAll(/(?<![\d.,])\d\d?(?:[.,]\d\d?)?(?![\d.,])/g);
  return [...matches]
    .map(([rate]) => Number(rate.replace(",", ".")))
    .filter((rate) => rate >= 2 && rate <= HIGHEST_RATE);
}

/** A row in which one amount is the given percentage of another, with or without that tax. */
function readTableRow(entries: Entry[], line: Line, rates: number[], digits: number): TaxLine | undefined {
  const amounts = entries
    .flatMap(({ values, cells }) => values.map((value, index) => ({ value, cell: cells[index] })))
    .slice(-MOST_COLUMNS);
  const coin = THOUSANDTHS / 10 ** digits;
  // Tills round each item's tax, so the sum may be a coin or two out.
  const slack = (tax: number): number => Math.min(2.5 * coin + tax / 1000, Math.max(0.05 * tax, coin));
  const fits = rates.flatMap((rate) =>
    amounts.flatMap(({ value, cell }) =>
      amounts
        .flatMap((base) => [base.value, base.value - value])
        .map((net) => ({ value, rate, net, line, cell, miss: Math.abs((net * rate) / 100 - value) }))
        .filter(({ miss }) => value > 0 && value !== rate * THOUSANDTHS && miss <= slack(value)),
    ),
  );
  const [best] = fits.sort((a, b) => a.miss - b.miss);
  return best?.cell && { ...best, cell: best.cell };
}

/** A row whose rate is illegible or in the heading, but in which two amounts make up the total. */
function readNetAndTax(entries: Entry[], line: Line, total: number): TaxLine | undefined {
  const [{ values = [], cells = [], kind = undefined } = {}, another] = entries;
  const at = values.findIndex((value) => value > 0 && value < total / 2 && values.includes(total - value));
  const [value = 0, cell] = [values[at], cells[at]];
  return cell && !another && kind !== "cash" ? { value, net: total - value, cell, line } : undefined;
}

/** Every printed amount of tax: on a line that is labelled so, or in a table of rates. */
export function listTaxLines(lines: Line[], { entries, digits, sign }: Ledger, total: number): TaxLine[] {
  const firstSumAt = lines.findIndex((line) => entries.some((entry) => entry.line === line && isSum(entry)));
  return lines.flatMap((line, index) => {
    const own = entries.filter((entry) => entry.line === line);
    const before = lines.slice(Math.max(0, index - 4), index + 1);
    const speaksOfTax = before.some((near) => TAX_WORD.test(squash(textOf(near))));
    const isOther = own.some(({ kind }) => kind === "tip" || kind === "discount" || kind === "fee");
    const rates = ratesIn(line);
    const mayBeTable =
      speaksOfTax && !isOther && (index >= firstSumAt || own.some(({ kind }) => kind === "tax"));
    const row =
      mayBeTable &&
      (readTableRow(own, line, rates.length > 0 ? rates : bareRatesIn(line), digits) ??
        readNetAndTax(own, line, total));
    if (row) return [row];
    return own.flatMap(({ kind, values, cells, isNegative }) => {
      const [value, cell] = [values.at(-1), cells.at(-1)];
      if (kind !== "tax" || value === undefined || !cell) return [];
      // Tax that is given back on a bill, or a crease that looks like it.
      if (isNegative && sign > 0) return [];
      // Japanese tills print the rate with the goods that it applies to, and the tax below.
      const goods = /対[象像]/.test(squash(textOf(lines[index - 1] ?? [])))
        ? ratesIn(lines[index - 1] ?? [])
        : [];
      return [
        { value: values.length > 1 ? Math.min(...values) : value, rate: rates[0] ?? goods[0], cell, line },
      ];
    });
  });
}

const TAX_WORD = anyOf(
  "tax vat gs[ti] mwst ^ust steuer tva iva btw moms mva alv cuota ptu dph thue netto brutto 税",
);

function isSum({ kind }: Entry): boolean {
  return kind === "subtotal" || TOTAL_KINDS.includes(kind);
}
