import Big from "big.js";
import { currencyOf, isCurrencyCode } from "@/lib/money/currencies";
import { groupBy } from "@/lib/platform/group-by";
import { calendarDate } from "@/lib/platform/input";
import type { ReceiptReading } from "../protocol";
import type { Invoice } from "./invoice";

export type InvoiceFields = Omit<ReceiptReading, "marks">;

const MAX_MERCHANT_LENGTH = 200;
const MAX_TAX_RATES = 20;

const sum = (amounts: (Big | undefined)[]): Big =>
  amounts.reduce<Big>((total, amount) => total.plus(amount ?? 0), new Big(0));

/** What the purchase cost. A deposit or a payment by card lowers the amount due, and not the cost. */
function costOf({ gross, rounding, prepaid, due }: Invoice): Big | undefined {
  const paid = due && sum([due, prepaid]);
  // Some formats round the total itself, and others only the amount due.
  return !gross || paid?.eq(sum([gross, rounding])) ? paid : gross;
}

/** Writes an invoice's amounts with its currency's decimals. A credit note usually states them with no sign. */
export function amountWriter(invoice: Invoice): (amount: Big) => string {
  const digits = isCurrencyCode(invoice.currency) ? currencyOf(invoice.currency).digits : 2;
  const sign = invoice.isCreditNote && !costOf(invoice)?.lt(0) ? -1 : 1;
  return (amount) => amount.times(sign).round(digits).toFixed(digits);
}

export function invoiceFields(invoice: Invoice): InvoiceFields {
  const write = amountWriter(invoice);
  const cost = costOf(invoice);
  const rates = [
    ...groupBy(
      invoice.taxRates.filter(({ rate }) => rate?.gte(0)),
      ({ rate }) => rate?.toFixed() ?? "",
    ),
  ].map(([rate, parts]) => ({ rate, amount: sum(parts.map(({ amount }) => amount)) }));
  const atRates = sum(rates.map(({ amount }) => amount));
  const tax = invoice.tax ?? (rates.length > 0 ? atRates : undefined);
  const date = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(invoice.date)?.slice(1).join("-");
  return {
    total: cost ? write(cost) : null,
    date: calendarDate.safeParse(date).data ?? null,
    merchant: invoice.seller.name.slice(0, MAX_MERCHANT_LENGTH).replace(/\p{Cs}/u, "") || null,
    currency: isCurrencyCode(invoice.currency) ? invoice.currency : null,
    tax: tax ? write(tax) : null,
    taxRates:
      tax && write(tax) === write(atRates) && rates.length <= MAX_TAX_RATES
        ? rates.map(({ rate, amount }) => ({ rate, amount: write(amount) }))
        : [],
  };
}
