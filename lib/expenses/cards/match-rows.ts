import { daysBetween } from "@/lib/platform/clock";
import { groupBy } from "@/lib/platform/group-by";
import { type CardLine, DAYS_LATER } from "../model/card-line";
import { merchantKey } from "../model/spend-key";

export type Row = Pick<CardLine, "date" | "amount" | "currency" | "merchant" | "reference">;

/** A file's rows, each with the stored row that it is. */
export type Matches = Map<Row, CardLine>;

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
  if (!matches) return pair(rows, stored, contentOf);
  // Two rows with different ids are different, however alike they look.
  for (const hasId of [true, false]) {
    const taken = new Set(matches.values());
    const left = rows.filter((row) => !matches.has(row) && Boolean(row.reference) === hasId);
    const candidates = stored.filter((row) => !taken.has(row) && !(hasId && row.reference));
    for (const [row, match] of pair(left, candidates, contentOf)) matches.set(row, match);
  }
  return matches;
}
