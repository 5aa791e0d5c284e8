import { currencyOf } from "@/lib/money/currencies";
import type { ReadingHints, ReceiptReading } from "../protocol";
import type { Row } from "../text/group-rows";
import { findCurrency } from "./find-currency";
import { findDate } from "./find-date";
import { findMerchant } from "./find-merchant";
import { findLocalDateOrder } from "./find-origin";
import { findTotal } from "./find-total";
import { textOf, toLine } from "./lines";

export function extractFields(rows: Row[], hints: ReadingHints): ReceiptReading {
  const lines = rows.map(toLine);
  const text = lines.map(textOf).join("\n");
  const currency = findCurrency(text);
  return {
    total: findTotal(lines, currency ? currencyOf(currency).digits : 2),
    date: findDate(lines, hints, findLocalDateOrder(text, currency)),
    merchant: findMerchant(lines),
    currency,
    tax: null,
    taxRates: [],
    marks: [],
  };
}
