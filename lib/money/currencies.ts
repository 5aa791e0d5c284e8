import iso4217 from "currency-codes";
import { t } from "@/lib/language";
import type { Currency } from "./amount";

// What ISO 4217 has added since the package's table of June 2024.
const ADDED = [
  { code: "XAD", digits: 2, currency: "Arab Accounting Dinar" },
  { code: "XCG", digits: 2, currency: "Caribbean Guilder" },
];
// Stored amounts are in these, and old receipts still arrive, so they must outlast their removal from the package.
const WITHDRAWN = [
  { code: "ANG", digits: 2, currency: "Netherlands Antillean Guilder" },
  { code: "BGN", digits: 2, currency: "Bulgarian Lev" },
  { code: "CUC", digits: 2, currency: "Peso Convertible" },
];

// Decimals come from ISO's table: Intl's change between Node releases, which would rescale stored amounts.
const listed = iso4217.data.filter(({ countries }) => !countries.some((country) => /^Zz\d/i.test(country)));
const currencies = new Map(
  [...listed, ...ADDED, ...WITHDRAWN]
    .sort((a, b) => (a.code < b.code ? -1 : 1))
    .map(({ code, digits, currency }) => [code, { code, digits, name: currency }]),
);

export function listCurrencies(): (Currency & { name: string })[] {
  return [...currencies.values()];
}

export function isCurrencyCode(code: string): boolean {
  return currencies.has(code);
}

export function currencyOf(code: string): Currency {
  const currency = currencies.get(code);
  if (!currency) throw new RangeError(t("{code} is not a currency's code, such as USD or EUR.", { code }));
  return { code, digits: currency.digits };
}
