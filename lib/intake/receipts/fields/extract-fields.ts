import { currencyOf } from "@/lib/money/currencies";
import type { Mark, ReadingHints, ReceiptReading } from "../protocol";
import type { Row } from "../text/group-rows";
import { findCurrency, isConversion } from "./find-currency";
import { findDate } from "./find-date";
import { findMerchant } from "./find-merchant";
import { findLocalDateOrder } from "./find-origin";
import { isRefund, withOneSign } from "./find-refund";
import { findTax } from "./find-tax";
import { findTotal } from "./find-total";
import type { Line } from "./lines";
import { type Cell, textOf, toLine } from "./lines";
import { type Ledger, listEntries } from "./list-entries";
import { toDecimal } from "./parse-amounts";
import { tidyEntries } from "./tidy-entries";

export function readLedger(lines: Line[], currency: string | null): Ledger {
  const { entries: listed, ...print } = listEntries(
    lines.filter((line) => !isConversion(line, currency)),
    currency ? currencyOf(currency).digits : 2,
  );
  const entries = tidyEntries(listed);
  const refund = isRefund(lines, entries);
  return { ...print, entries: withOneSign(entries, refund), sign: refund ? -1 : 1 };
}

export function marksOf(field: Mark["field"], found: { cells: Cell[] } | null): Mark[] {
  const round = (share: number): number => Math.floor(share * 10_000) / 10_000;
  return (found?.cells ?? []).map(({ page, place: { left, top, width, height } }) => ({
    field,
    page,
    left: round(left),
    top: round(top),
    width: round(width),
    height: round(height),
  }));
}

export function extractFields(rows: Row[], hints: ReadingHints): ReceiptReading {
  const lines = rows.map(toLine);
  const text = lines.map(textOf).join("\n");
  const currency = findCurrency(lines);
  const ledger = readLedger(lines, currency?.value ?? null);
  const total = findTotal(ledger);
  const tax = total && findTax(lines, ledger, total.value);
  const date = findDate(lines, hints, findLocalDateOrder(text, currency?.value ?? null));
  const merchant = findMerchant(lines);
  const signed = ({ value }: { value: number }): string => toDecimal(ledger.sign * value, ledger.digits);
  return {
    total: total && signed(total),
    date: date?.value ?? null,
    merchant: merchant?.value ?? null,
    currency: currency?.value ?? null,
    tax: tax && signed(tax),
    taxRates: tax?.rates.map((part) => ({ rate: String(part.rate), amount: signed(part) })) ?? [],
    marks: [
      ...marksOf("total", total),
      ...marksOf("date", date),
      ...marksOf("merchant", merchant),
      ...marksOf("currency", currency),
      ...marksOf("tax", tax),
    ],
  };
}
