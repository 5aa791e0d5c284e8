import { type SkippedRow, textOf, wordsOf } from "../tables/cells";
import { checkPeriods, type Period } from "./balance-check";
import { lastDigits } from "./card-number";
import { finishRows } from "./finish-rows";
import { readAmount } from "./read-amount";
import { isReadable, readDate } from "./read-date";
import { type Entry, whyNoDate, whyNotCharged } from "./read-entry";
import { whyNoAmount } from "./read-money";
import type { StatementReading } from "./reading";
import { signedAs } from "./settle-sign";
import { PLACEHOLDER } from "./vocabulary";

/** A transaction from a format that leaves nothing open. */
export interface Booking {
  date: string;
  /** A plain decimal, negative for spending. */
  amount: string;
  currency: string;
  merchant: string;
  reference: string;
  account: string;
  /** The format's word for the kind of transaction. */
  kind?: string;
  /** Its status, if it is not booked yet. */
  pendingAs?: string;
}

export function entryOfBooking(booking: Booking, row: number): Entry | SkippedRow {
  const { date, currency, merchant, reference, account, kind = "", pendingAs } = booking;
  if (pendingAs) return { row, reason: whyNotCharged(pendingAs) };
  const [dates, amount] = [readDate(date), readAmount(booking.amount)];
  if (!isReadable(dates)) return { row, reason: whyNoDate(date) };
  if (!amount) return { row, reason: whyNoAmount(booking.amount) };
  return {
    row,
    dateCell: date,
    dates,
    amount,
    merchant,
    kind,
    currencySign: currency.toUpperCase(),
    reference: PLACEHOLDER.test(wordsOf(reference)) ? undefined : textOf(reference),
    card: lastDigits(account.slice(-60).replace(/[ /]*[A-Z]{3}\s*$/, "")),
  };
}

/** One at a time, since a file's entries together take more memory than its rows. */
function* entriesOf(bookings: Iterable<Booking>): Generator<Entry | SkippedRow> {
  let row = 0;
  for (const booking of bookings) yield entryOfBooking(booking, ++row);
}

/** `periods` need be complete only once all bookings have been taken. */
export async function finishBookings(
  bookings: Iterable<Booking>,
  periods: Period[],
  expected: string,
): Promise<StatementReading> {
  const conventions = { ...signedAs("negative"), currency: expected };
  const { currency, ...finished } = await finishRows(entriesOf(bookings), conventions);
  const balanceCheck = checkPeriods(periods);
  return { ...finished, headers: [], options: { currency }, questions: [], remembered: [], balanceCheck };
}
