import { t } from "@/lib/language";
import { MAX_MINOR_UNITS, parseDecimal, toDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { cut, quote, type SkippedRow } from "../tables/cells";
import { mapInTurns } from "../tables/in-turns";
import type { DateOrder, DecimalMark } from "./options";
import { thousandthsOf } from "./read-amount";
import { currencyOfSign } from "./read-currency";
import type { Entry } from "./read-entry";
import { NO_MERCHANT } from "./read-merchant";
import { whyNoAmount } from "./read-money";
import type { StatementRow } from "./reading";

/** How a file's entries are to be read. */
export interface Conventions {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  currency: string;
  isSpending(entry: Entry): boolean;
  /** A fee as written, times this, is added to the money that came in. */
  feeFactor?: number;
}

export const MAX_TEXT_LENGTH = 200;

export function currencyOfEntry({ currencySign }: Entry, expected: string): string | undefined {
  return currencySign ? currencyOfSign(currencySign, expected) : expected;
}

/** The entry as a row, or the reason why it is skipped. */
function finishRow(entry: Entry, conventions: Conventions): StatementRow | string {
  const { dateOrder = "dmy", decimalMark = "." } = conventions;
  const { row, amount, merchant, reference, card } = entry;
  const date = entry.dates[dateOrder];
  if (!date) {
    const cell = quote(entry.dateCell);
    return dateOrder === "dmy"
      ? t("{cell} is not a date with the day first.", { cell })
      : t("{cell} is not a date with the month first.", { cell });
  }
  const code = currencyOfEntry(entry, conventions.currency);
  if (!code) {
    const currencySign = quote(entry.currencySign);
    return t("{currencySign} does not name one current currency.", { currencySign });
  }
  const size = amount.size[decimalMark];
  if (!size) {
    const cell = quote(amount.cell);
    return t('{cell} is not an amount with the decimal mark "{decimalMark}".', { cell, decimalMark });
  }
  const currency = currencyOf(code);
  const reading = parseDecimal(size, currency);
  if ("error" in reading) {
    return t("{cell} cannot be read. {cause}", { cell: quote(amount.cell), cause: reading.error });
  }
  const { feeFactor } = conventions;
  const writtenFee = entry.fee && feeFactor ? -feeFactor * thousandthsOf(entry.fee, decimalMark) : 0;
  const fee = Math.round((writtenFee * 10 ** currency.digits) / 1000);
  const minor = (conventions.isSpending(entry) ? reading.minor : -reading.minor) + fee;
  if (!(Math.abs(minor) <= MAX_MINOR_UNITS)) return whyNoAmount(entry.fee?.cell ?? "");
  if (minor === 0) return t("Its amount is zero.");
  return {
    row,
    date,
    amount: toDecimal(minor, currency),
    currency: code,
    merchant: cut((minor < 0 && entry.payer) || merchant, MAX_TEXT_LENGTH) || NO_MERCHANT,
    ...(fee !== 0 && { fee: toDecimal(fee, currency) }),
    ...(reference && { reference: cut(reference, MAX_TEXT_LENGTH) }),
    ...(card && { card }),
  };
}

/** `currency` is the one to show as the file's, for the person to check. */
export async function finishRows(
  readings: Iterable<Entry | SkippedRow>,
  conventions: Conventions,
): Promise<{ rows: StatementRow[]; skipped: SkippedRow[]; currency: string }> {
  const finished = await mapInTurns(readings, (entry): StatementRow | SkippedRow => {
    const result = "reason" in entry ? entry.reason : finishRow(entry, conventions);
    return typeof result === "string" ? { row: entry.row, reason: result } : result;
  });
  const rows = finished.filter((row) => "date" in row);
  const [only, another] = new Set(rows.map((row) => row.currency));
  const currency = only && !another ? only : conventions.currency;
  return { rows, skipped: finished.filter((row) => "reason" in row), currency };
}
