import type { DateOrder } from "../protocol";
import { anyOf, squash } from "./lines";

const US_STATES =
  "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]";
const US_ADDRESS = new RegExp(
  String.raw`(?:[A-Za-z]{3}[,.] ?|[A-Za-z]{3} |[a-z]{3})(?:${US_STATES})[,.]? ?\d{5}(?:-\d{4})?(?: *$|,? +(?:US|United|\(?\d{3}))`,
  "m",
);

const DAY_FIRST_WORDS = anyOf(`rechnung mwst gesamt facture especes totalttc factura efectivo fattura scontrino
  imponibile contanti factuur totaal fatura contribuinte dinheiro tongcong hoadon`);

export function hasUsAddress(text: string): boolean {
  return US_ADDRESS.test(text);
}

export function usesDecimalComma(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/\d,\d\d(?![\d.,])/g) > Math.max(1, count(/(?<![.\d])\d+\.\d\d(?![\d.,])/g));
}

/** The dollar is billed everywhere, and Canada writes dates in every order. */
function isDayFirstCurrency(currency: string): boolean {
  if (currency === "USD" || currency === "CAD") return false;
  if (currency === "EUR") return true;
  const locale = new Intl.Locale("und", { region: currency.slice(0, 2) }).maximize();
  return new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type === "day";
}

/** The date order of the place that a receipt comes from, unless the signs disagree. */
export function findLocalDateOrder(text: string, currency: string | null): DateOrder | undefined {
  const dayFirst =
    usesDecimalComma(text) ||
    text.split("\n").some((line) => DAY_FIRST_WORDS.test(squash(line))) ||
    (currency !== null && isDayFirstCurrency(currency));
  if (dayFirst === hasUsAddress(text)) return undefined;
  return dayFirst ? "dmy" : "mdy";
}
