export interface WrittenMoney {
  amount: string;
  currency: string;
}

// Making a formatter costs far more than using one.
const formatters = new Map<string, Intl.NumberFormat>();
const MAX_FORMATTERS = 500;

/** Writes a decimal string with all of its digits, and with a currency's symbol if one is given. */
export function formatDecimal(amount: string, locale: string, currency?: string): string {
  const digits = amount.split(".")[1]?.length ?? 0;
  const key = `${locale} ${currency} ${digits}`;
  let formatter = formatters.get(key);
  if (!formatter) {
    if (formatters.size >= MAX_FORMATTERS) formatters.clear();
    formatter = new Intl.NumberFormat(locale, {
      ...(currency && { style: "currency", currency }),
      numberingSystem: "latn",
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
    formatters.set(key, formatter);
  }
  return formatter.format(amount as Intl.StringNumericLiteral);
}

export function formatMoney(money: WrittenMoney, locale = "en-US"): string {
  return formatDecimal(money.amount, locale, money.currency);
}

/** The amount with no symbol, as someone would type it into a field. */
export function formatAmount(money: WrittenMoney, locale: string): string {
  return formatDecimal(money.amount, locale);
}
