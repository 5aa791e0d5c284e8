import type { DateOrder } from "../protocol";
import { type Country, countries, UNITED_STATES } from "./countries";
import { anyOf, plain, squash } from "./lines";

/** Words of a bill in German, French, Spanish, Italian, Dutch and Portuguese. */
const EUROPEAN_WORDS =
  anyOf(`rechnung mwst gesamt ^summe (?<!manu)factur especes ttc ^tva efectivo ^iva fattura scontrino
  imponib contanti ^totale factuur totaal btw fatura contribuinte dinheiro`);

/** "Date" in languages that never put the month first. */
const DAY_FIRST_LABEL = /\b(ng[aà]y|datum|tarikh)\b/i;

export interface Origin {
  currency: string;
  /** The first proof or clue that was found. */
  evidence: RegExp;
}

function findEvidence(
  { proofs, clues = [], unless }: Country,
  text: string,
  folded: string,
): RegExp | undefined {
  if (unless?.test(text)) return undefined;
  const found = clues.filter((clue) => clue.test(folded));
  return proofs.find((proof) => proof.test(text)) ?? (found.length > 1 ? found[0] : undefined);
}

/** The one country that the page points to. A bill from one country to another may be in either's currency. */
export function findOrigin(text: string): Origin | undefined {
  const folded = plain(text);
  const origins = countries.flatMap((country) => {
    const evidence = findEvidence(country, text, folded);
    return evidence ? [{ currency: country.currency, evidence }] : [];
  });
  const isAtOdds = origins[0]?.currency === "USD" && usesDecimalComma(text);
  return origins.length === 1 && !isAtOdds ? origins[0] : undefined;
}

function usesEuropeanLanguage(text: string): boolean {
  return text.split(/\n| {2}/).some((phrase) => EUROPEAN_WORDS.test(squash(phrase)));
}

function usesDecimalComma(text: string): boolean {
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
export function findLocalDateOrder(text: string, currency: string | null): DateOrder | "ymd" | undefined {
  if (/JPY|CNY|KRW|TWD/.test(currency ?? "")) return "ymd";
  const dayFirst =
    usesDecimalComma(text) ||
    usesEuropeanLanguage(text) ||
    DAY_FIRST_LABEL.test(text) ||
    (currency !== null && isDayFirstCurrency(currency));
  const isAmerican =
    findEvidence(UNITED_STATES, text, plain(text)) !== undefined ||
    UNITED_STATES.proofs.some((proof) => proof.test(text));
  if (dayFirst === isAmerican) return undefined;
  return dayFirst ? "dmy" : "mdy";
}
