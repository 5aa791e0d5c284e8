import { MAX_TEXT_LENGTH } from "@/lib/intake/statements/finish-rows";
import { type Cell, cut, textOf } from "@/lib/intake/tables/cells";
import { currencyOf } from "@/lib/money/currencies";
import { daysBetween } from "@/lib/platform/clock";
import { groupBy } from "@/lib/platform/group-by";
import { type CardLine, DAYS_LATER } from "../model/card-line";
import { areNamesAlike, merchantKey } from "../model/spend-key";

export type Row = Pick<CardLine, "date" | "amount" | "currency" | "merchant" | "reference"> & {
  /** A table's row as it stands in the file, and the part of its amount that is a fee. */
  written?: { cells: Cell[]; fee: number };
};

/** A file's rows, each with the stored row that it is. */
export type Matches = Map<Row, CardLine>;

/** What an import did with one row of its file. A new row has no `before`. */
export interface ImportedRow {
  before?: CardLine;
  after: CardLine;
}

export function contentOf({ date, amount, currency, merchant }: Row): string {
  return `${date} ${amount} ${currency} ${merchantKey(merchant)}`;
}

/** Pairs rows that have the same key, in turn, so that two like rows in one file are two. */
function pair(rows: Row[], stored: CardLine[], keyOf: (row: Row) => string): Matches {
  const candidates = groupBy(stored.toReversed(), keyOf);
  const matches: Matches = new Map();
  for (const row of rows) {
    const match = candidates.get(keyOf(row))?.pop();
    if (match) matches.set(row, match);
  }
  return matches;
}

// Past this many charges of one amount on one day, comparing every name with every other would be slow.
const MOST_NAMES_COMPARED = 50;

/** The digits of an amount, which stay when it is read with another sign or in another currency. */
function sizeOf(amount: number, currency: string): number {
  return Math.abs(amount) / 10 ** currencyOf(currency).digits;
}

/**
 * Finds the stored rows that came from the same line of a file, read another way: with another column as the merchant,
 * or without its fee. 0.1.0 also misread some signs and currencies, and its rows name no statement.
 */
function pairByCells(rows: Row[], stored: CardLine[], matches: Matches): void {
  const taken = new Set(matches.values());
  const left = groupBy(
    stored.filter((row) => !taken.has(row)),
    ({ date, amount, currency }) => `${date} ${sizeOf(amount, currency)}`,
  );
  if (left.size === 0) return;
  for (const row of rows) {
    if (!row.written || matches.has(row)) continue;
    const { cells, fee } = row.written;
    for (const amount of new Set([row.amount, row.amount - fee])) {
      const alike = left.get(`${row.date} ${sizeOf(amount, row.currency)}`);
      if (!alike || matches.has(row)) continue;
      const names = new Set(
        [row.merchant, ...cells].map((cell) => merchantKey(cut(textOf(cell), MAX_TEXT_LENGTH))),
      );
      const index = alike
        .slice(0, MOST_NAMES_COMPARED)
        .findIndex(
          (old) =>
            names.has(merchantKey(old.merchant)) &&
            (old.statement === null || (old.amount === amount && old.currency === row.currency)),
        );
      if (index >= 0) matches.set(row, alike.splice(index, 1)[0] as CardLine);
    }
  }
}

/** Pairs rows of one day and amount: by the merchant's whole name, by how it begins, and then by the row's other cells. */
function pairByContent(rows: Row[], stored: CardLine[]): Matches {
  const matches = pair(rows, stored, contentOf);
  const taken = new Set(matches.values());
  const chargeOf = ({ date, amount, currency }: Row): string => `${date} ${amount} ${currency}`;
  const left = groupBy(
    stored.filter((row) => !taken.has(row)),
    chargeOf,
  );
  for (const row of rows) {
    const alike = (!matches.has(row) && left.get(chargeOf(row))) || [];
    const index = alike
      .slice(0, MOST_NAMES_COMPARED)
      .findIndex(({ merchant }) => areNamesAlike(merchant, row.merchant));
    if (index >= 0) matches.set(row, alike.splice(index, 1)[0] as CardLine);
  }
  if (matches.size < rows.length) pairByCells(rows, stored, matches);
  return matches;
}

/**
 * The rows that the bank's ids name, or null where the ids are unsound. Some banks repeat an id within a file,
 * number each file from 1, or make new ids for each download.
 */
function matchByReference(rows: Row[], stored: CardLine[]): Matches | null {
  const named = rows.filter(({ reference }) => reference);
  if (new Set(named.map(({ reference }) => reference)).size < named.length) return null;
  const known = stored.filter(({ reference }) => reference);
  const matches = pair(named, known, ({ reference }) => reference ?? "");
  const isOneCharge = ([row, match]: [Row, CardLine]): boolean =>
    row.amount === match.amount &&
    row.currency === match.currency &&
    Math.abs(daysBetween(row.date, match.date)) <= DAYS_LATER.most;
  if (![...matches].every(isOneCharge)) return null;
  const renamed =
    matches.size === 0 && new Set([...pair(named, known, contentOf).keys()].map(contentOf)).size > 1;
  return renamed ? null : matches;
}

/** Which of a file's rows are already among one card's. A sound id counts first, and then the row's content. */
export function matchRows(rows: Row[], stored: CardLine[]): Matches {
  const matches = matchByReference(rows, stored);
  if (!matches) return pairByContent(rows, stored);
  // Two rows with different ids are different, however alike they look.
  for (const hasId of [true, false]) {
    const taken = new Set(matches.values());
    const left = rows.filter((row) => !matches.has(row) && Boolean(row.reference) === hasId);
    const candidates = stored.filter((row) => !taken.has(row) && !(hasId && row.reference));
    for (const [row, match] of pairByContent(left, candidates)) matches.set(row, match);
  }
  return matches;
}
