import { mapInTurns } from "@/lib/intake/tables/in-turns";
import { type Currency, parseDecimal } from "@/lib/money/amount";
import { convert } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { addDays, daysBetween } from "@/lib/platform/clock";
import { lockNames } from "@/lib/platform/database/locks";
import { groupBy } from "@/lib/platform/group-by";
import { ratesFor } from "../facts/convert-lines";
import { cardLinesLock, DAYS_LATER } from "../model/card-line";
import { isSameMerchant, merchantName } from "../model/merchant-names";
import { isWithinTip } from "../model/tips";
import { usualCurrencies } from "./likely-currency";
import {
  type OpenRow,
  type ReadReceipt,
  savePairs,
  selectReceiptsToMatch,
  selectRowsToMatch,
} from "./pairs-store";

// A card's rate and fee differ from the day's official rate by a few percent.
const EXCHANGE_MARGIN = 0.07;
// Far enough to reach whatever could take the partner of something in the range.
const DAYS_AROUND = 2 * (DAYS_LATER.most - DAYS_LATER.least);

/** From the surest. `unconverted` is a receipt in a currency that has no known rate. */
const FITS = ["exact", "converted", "tip", "unconverted"] as const;

interface Pair {
  receipt: ReadReceipt;
  row: OpenRow;
  fit: (typeof FITS)[number];
}

type RateOf = Awaited<ReturnType<typeof ratesFor>>;

function fitOf(home: Currency, rateOf: RateOf, receipt: ReadReceipt, row: OpenRow): Pair["fit"] | null {
  const currency = currencyOf(receipt.currency ?? row.currency);
  const read = parseDecimal(receipt.total.replace("-", ""), currency);
  if (!("minor" in read) || receipt.total.startsWith("-") !== row.amount < 0) return null;
  const charged = Math.abs(row.amount);
  if (currency.code === row.currency)
    return read.minor === charged
      ? "exact"
      : row.amount > 0 && isWithinTip(read.minor, charged)
        ? "tip"
        : null;

  const atHome = (minor: number, code: string): number | undefined => {
    const rate = code === home.code ? "1" : rateOf({ currency: code, date: receipt.date, rate: null })?.rate;
    return rate ? convert(minor, currencyOf(code), rate, home) : undefined;
  };
  const [bill, charge] = [atHome(read.minor, currency.code), atHome(charged, row.currency)];
  if (bill === undefined || charge === undefined) return "unconverted";
  return Math.abs(charge - bill) <= bill * EXCHANGE_MARGIN
    ? "converted"
    : isWithinTip(bill, charge)
      ? "tip"
      : null;
}

/** Every receipt and row that could be one purchase: the same merchant, booked soon after, for a fitting amount. */
async function possiblePairs(personId: string, receipts: ReadReceipt[], rows: OpenRow[]): Promise<Pair[]> {
  const likely = await usualCurrencies(personId, receipts);
  const { currency: home } = await loadDirectory();
  const currencies = [...new Set(rows.map(({ currency }) => currency))];
  const rateOf = await ratesFor(
    receipts
      .flatMap(({ id, currency, date }) =>
        [currency ?? likely.get(id)?.code, ...currencies].map((code) => ({
          currency: code ?? home.code,
          date,
          rate: null,
        })),
      )
      .filter(({ currency }) => currency !== home.code),
  );
  const named = await mapInTurns(rows, (row) => ({ row, name: merchantName(row.merchant) }));
  const byDay = groupBy(named, ({ row }) => row.date);
  const found = await mapInTurns(receipts, (receipt) => {
    const name = merchantName(receipt.merchant);
    // With no currency read, it may be in the card's or in the one that other evidence points to.
    const guess = likely.get(receipt.id);
    const readings = guess ? [receipt, { ...receipt, currency: guess.code }] : [receipt];
    const pairs: Pair[] = [];
    for (let later = DAYS_LATER.least; later <= DAYS_LATER.most; later++)
      for (const { row, name: charged } of byDay.get(addDays(receipt.date, later)) ?? []) {
        const fits = isSameMerchant(name, charged)
          ? readings.map((read) => fitOf(home, rateOf, read, row))
          : [];
        const fit = FITS.find((each) => fits.includes(each));
        if (fit) pairs.push({ receipt, row, fit });
      }
    return pairs;
  });
  return found.flat();
}

/** The surest fits pair first, and of those the nearest days. With no amounts to compare, there must be no rival. */
function choosePairs(pairs: Pair[]): Map<OpenRow, string> {
  const rank = ({ receipt, row, fit }: Pair): number =>
    100 * FITS.indexOf(fit) + Math.abs(daysBetween(receipt.date, row.date));
  const [byReceipt, byRow] = [groupBy(pairs, ({ receipt }) => receipt), groupBy(pairs, ({ row }) => row)];
  const chosen = new Map<OpenRow, string>();
  const used = new Set<ReadReceipt>();
  const isFree = ({ receipt, row }: Pair): boolean => !used.has(receipt) && !chosen.has(row);
  for (const pair of pairs.toSorted(
    (one, other) => rank(one) - rank(other) || one.row.amount - other.row.amount,
  )) {
    const { receipt, row, fit } = pair;
    const hasRival = (): boolean =>
      [...(byReceipt.get(receipt) ?? []), ...(byRow.get(row) ?? [])].some(
        (other) => other !== pair && isFree(other),
      );
    if (!isFree(pair) || (fit === "unconverted" && hasRival())) continue;
    used.add(receipt);
    chosen.set(row, receipt.id);
  }
  return chosen;
}

/**
 * Pairs a person's unfiled receipts and card transactions from about these days. Earlier automatic pairs are
 * made afresh, so the result is the same whichever arrived first. Resolves to the number of new pairs.
 */
export async function matchReceipts(personId: string, [first, last]: [string, string]): Promise<number> {
  await lockNames([cardLinesLock(personId)]);
  const days: [string, string] = [addDays(first, -DAYS_AROUND), addDays(last, DAYS_AROUND)];
  const receipts = await selectReceiptsToMatch(personId, days);
  if (receipts.length === 0) return 0;
  const rows = await selectRowsToMatch(personId, days, receipts);
  const chosen = choosePairs(await possiblePairs(personId, receipts, rows));
  const changed = rows
    .map((row) => ({ id: row.id, was: row.receiptId, receiptId: chosen.get(row) ?? null }))
    .filter(({ was, receiptId }) => was !== receiptId);
  await savePairs(changed);
  return changed.filter(({ receiptId }) => receiptId).length;
}
