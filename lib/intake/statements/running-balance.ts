import { sumOf } from "@/lib/money/arithmetic";
import { groupBy } from "@/lib/platform/group-by";
import type { SpendIs, StatementOptions } from "./options";
import { thousandthsOf } from "./read-amount";
import type { Entry, SkippedEntry } from "./read-entry";

/** One row's effect on its account, in thousandths. */
export interface Movement {
  row: number;
  account: string;
  /** NaN for a pending row, which may or may not count. */
  amount: number;
  fee: number;
  balance?: number;
}

/** One way in which amounts could move the balance, and how well it fits. */
export interface Fit {
  /** 1 where the balance moves with the amounts, and -1 where it moves against them. */
  polarity: number;
  /** The balance also moves by the fee times this: -1, 0 or 1. */
  feeFactor: number;
  /** How many balances follow from another. */
  followed: number;
  /** The rows whose balance follows from none. */
  gaps: number[];
}

interface Link {
  row: number;
  before: number;
  after: number;
}

/** The rows from the oldest to the newest, with each amount as `amountOf` signs it. */
export function movementsOf(
  readings: (Entry | SkippedEntry)[],
  { dateOrder = "dmy", decimalMark }: Pick<StatementOptions, "dateOrder" | "decimalMark">,
  amountOf: (entry: Entry) => number,
): Movement[] {
  const entries = readings.filter((reading) => "amount" in reading);
  let account = "";
  const accountOf = (entry?: Entry): string => `${entry?.account} ${entry?.currencySign}`;
  const movements = readings.flatMap((reading): Movement[] => {
    const { row, balance: written } = reading;
    // An overdrawn balance may be marked DR.
    const balance =
      written &&
      thousandthsOf(written, decimalMark) * (written.direction === "spending" && !written.negative ? -1 : 1);
    account = "amount" in reading ? accountOf(reading) : account || accountOf(entries[0]);
    if (!("amount" in reading))
      return written ? [{ row, account, amount: reading.isPending ? Number.NaN : 0, fee: 0, balance }] : [];
    const fee = reading.fee ? thousandthsOf(reading.fee, decimalMark) : 0;
    return [{ row, account, amount: amountOf(reading), fee, balance }];
  });
  const isNewestFirst = (entries[0]?.dates[dateOrder] ?? "") > (entries.at(-1)?.dates[dateOrder] ?? "");
  return isNewestFirst ? movements.reverse() : movements;
}

/** Some banks state the balance only once a day, so a link spans all rows since the last one stated. */
function linksOf(movements: Movement[], polarity: number, feeFactor: number): Link[] {
  const links: Link[] = [];
  let sum = 0;
  for (const { row, amount, fee, balance } of movements) {
    sum += polarity * (amount + feeFactor * fee);
    if (balance === undefined) continue;
    const before = Number.isNaN(sum) ? (links.at(-1)?.after ?? sum) : balance - sum;
    links.push({ row, before, after: balance });
    sum = 0;
  }
  return links;
}

/** The links that follow no other, but for the account's first. Rows of one day can be in any order. */
function gapsIn(links: Link[]): number[] {
  const loose = links.filter(({ before }, index) => before !== links[index - 1]?.after);
  const ends = groupBy(
    links.filter(({ after }, index) => after !== links[index + 1]?.before),
    ({ after }) => after,
  );
  const unfollowed = loose.filter((link, index) => {
    const candidates = ends.get(link.before);
    // A wallet that ends as it began must not close a circle, which would hide a gap.
    const isStart = index === 0 && candidates?.at(-1) === links.at(-1);
    return isStart || candidates?.at(-1) === link || !candidates?.pop();
  });
  return unfollowed.slice(1).map(({ row }) => row);
}

/** Every way that is tried, the best first. Of equally good ones, the first of `feeFactors` leads. */
export function fitBalance(movements: Movement[], feeFactors: number[] = [0, -1, 1]): Fit[] {
  const accounts = [...groupBy(movements, ({ account }) => account).values()];
  const factors = movements.some(({ fee }) => fee) ? feeFactors : [0];
  const fits: Fit[] = [];
  for (const feeFactor of factors) {
    for (const polarity of [1, -1]) {
      const each = accounts.map((own) => {
        const links = linksOf(own, polarity, feeFactor);
        let gaps = gapsIn(links);
        // The dates of a single day do not show which end is the older.
        if (gaps.length > 0) {
          const reversed = gapsIn(linksOf(own.toReversed(), polarity, feeFactor));
          if (reversed.length < gaps.length) gaps = reversed;
        }
        return { gaps, followed: Math.max(links.length - 1, 0) - gaps.length };
      });
      const gaps = each.flatMap((account) => account.gaps);
      fits.push({ polarity, feeFactor, followed: sumOf(each, ({ followed }) => followed), gaps });
      if (gaps.length === 0) break;
    }
  }
  return fits.sort((one, other) => other.followed - one.followed);
}

export function isSound(fit: Fit | undefined): fit is Fit {
  return fit !== undefined && fit.followed > fit.gaps.length;
}

/** The sign of the amounts that lower the balance, where it follows them. */
export function signThatLowers(movements: Movement[]): SpendIs | undefined {
  const [fit] = fitBalance(movements);
  if (!isSound(fit)) return undefined;
  if (fit.polarity === 1) return "negative";
  // A balance stated before each row fits as if it moved against the amounts.
  const leading = movements.filter(
    ({ amount, balance = Number.NaN }, index) => balance + amount === movements[index + 1]?.balance,
  );
  return leading.length * 2 > fit.followed ? "negative" : "positive";
}

/** How far each row moved the balance, if most steps are the size of a row's amount, in either row order. */
export function balanceMoves(balances: number[], amounts: number[]): number[] | undefined {
  const orders = [-1, 1].map((earlier) =>
    balances.map((balance, index) => {
      const move = balance - (balances[index + earlier] ?? Number.NaN);
      return Math.abs(move) === Math.abs(amounts[index] ?? 0) ? move : 0;
    }),
  );
  const count = (moves: number[]): number => moves.filter(Boolean).length;
  const [best = []] = orders.sort((one, other) => count(other) - count(one));
  return count(best) * 2 > balances.length - 1 && balances.length > 1 ? best : undefined;
}
