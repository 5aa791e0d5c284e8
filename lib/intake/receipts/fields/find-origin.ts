import type { DateOrder } from "../protocol";
import { anyOf, squash } from "./lines";

const US_STATES =
  "A[KLRZ]|C[AO0T]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINO0ST]|N[CDEHJMVY]|[O0][HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]";
// OCR may close the gaps, and read the O of a state as a zero.
const US_ADDRESS = new RegExp(
  String.raw`[A-Za-z]{3}[,.]? ?(?:${US_STATES})[,.]? ?\d{5}(?:-\d{4})?(?: *$|  |,? +(?:US|\(?\d{3}))|[A-Za-z] ?\d{5}\b[\s\S]{0,80}United ?States`,
  "m",
);

/** Words of a bill in German, French, Spanish, Italian, Dutch and Portuguese. */
const EUROPEAN_WORDS =
  anyOf(`rechnung mwst gesamt ^summe (?<!manu)factur especes ttc ^tva efectivo ^iva fattura scontrino
  imponib contanti ^totale factuur totaal btw fatura contribuinte dinheiro`);

/** "Date" in languages that never put the month first. */
const DAY_FIRST_LABEL = /\b(ng[aà]y|datum|tarikh)\b/i;

export function hasUsAddress(text: string): boolean {
  return US_ADDRESS.test(text);
}

export function usesEuropeanLanguage(text: string): boolean {
  return text.split(/\n| {2}/).some((phrase) => EUROPEAN_WORDS.test(squash(phrase)));
}

export function usesDecimalComma(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/\d,\d\d(?![\d.,])/g) > Math.max(1, count(/(?<![.\d])\d+\.\d\d(?![\d.,])/g));
}

/** The dollar is billed everywhere, and Canada writes dates in every order. */
function isDayFirstCurrency(currency: string): boolean {
  if (currency === "USD" || currency === "CAD") return false;
  if (currency === "EUR") return true;
  // A currency's code begins with its country's.
  const { language, region } = new Intl.Locale(`und-${currency.slice(0, 2)}`).maximize();
  return new Intl.DateTimeFormat(`${language}-${region}`).formatToParts(0)[0]?.type === "day";
}

/** The date order of the place that a receipt comes from, unless the signs disagree. */
export function findLocalDateOrder(text: string, currency: string | null): DateOrder | undefined {
  const dayFirst =
    usesDecimalComma(text) ||
    usesEuropeanLanguage(text) ||
    DAY_FIRST_LABEL.test(text) ||
    (currency !== null && isDayFirstCurrency(currency));
  if (dayFirst === hasUsAddress(text)) return undefined;
  return dayFirst ? "dmy" : "mdy";
}
