import { formatDecimal } from "@/lib/language";
import { parseDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { readTypedAmount } from "@/lib/money/read-typed-amount";
import type { ReceiptView } from "../model/receipt-schema";
import { isWithinTip } from "../model/tips";
import type { DraftLine } from "./schema";

/** Whether an amount that was typed, or that the bank gave, is this receipt's total, perhaps with a tip. */
function isSameBill(
  { amount, currency }: DraftLine,
  { reading, likelyCurrency }: ReceiptView,
  locale: string,
): boolean {
  const code = reading.currency ?? likelyCurrency?.code;
  if (!reading.total || !currency || (code ?? currency) !== currency) return false;
  const unsigned = amount.replace(/[-−]/, "");
  const paid = readTypedAmount(unsigned, locale, currencyOf(currency));
  const bill = parseDecimal(reading.total.replace("-", ""), currencyOf(currency));
  if (!("minor" in paid && "minor" in bill) || (unsigned !== amount) !== reading.total.startsWith("-"))
    return false;
  return code ? isWithinTip(bill.minor, paid.minor) : bill.minor === paid.minor;
}

/** Fills what is still empty. Nothing that the person typed is replaced, and a currency in doubt stays empty. */
export function fillFromReceipt(line: DraftLine, receipt: ReceiptView, locale: string): DraftLine {
  const { total, currency, date, merchant, tax } = receipt.reading;
  const { likelyCurrency: likely } = receipt;
  const filled = {
    ...line,
    amount: line.amount || (total ? formatDecimal(total, locale) : ""),
    ...(currency && !(line.amount && line.currency) && { currency, currencyFrom: undefined }),
    ...(likely && !line.currency && { currency: likely.code, currencyFrom: likely.source }),
    ...(date && (line.dateIsAssumed || !line.date) && { date, dateIsAssumed: false }),
    merchant: line.merchant || (merchant ?? ""),
  };
  const share = Number(tax) / Number(total);
  const takesTax =
    tax && share > 0 && share < 1 && !line.tax && (!line.amount || isSameBill(filled, receipt, locale));
  return takesTax ? { ...filled, tax: formatDecimal(tax, locale) } : filled;
}
