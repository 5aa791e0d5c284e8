import { listCurrencies } from "@/lib/money/currencies";
import { findOrigin, type Origin } from "./find-origin";
import type { Line } from "./lines";
import { type Cell, type Found, plain, textOf } from "./lines";

/** Signs that name one currency only. */
const signs: Record<string, string> = {
  EUR: "€|[Ee]uros?|EUROS?",
  GBP: "£",
  USD: String.raw`US ?\$`,
  CAD: String.raw`CA?\$`,
  AUD: String.raw`AU?\$`,
  NZD: String.raw`NZ\$`,
  HKD: String.raw`HK\$`,
  SGD: String.raw`SG?\$`,
  MXN: String.raw`MX\$`,
  BRL: String.raw`R\$`,
  JPY: "円",
  CNY: String.raw`(?<=\d ?|\()元|RMB|人民币`,
  KRW: "₩|원",
  INR: "₹",
  VND: "₫|đ|VNĐ|[Vv]n[dđ]",
  THB: "฿",
  PHP: "₱",
  ILS: "₪",
  TRY: "₺",
  UAH: "₴",
  PLN: "zł",
  CZK: "Kč",
  HUF: "Ft",
  IDR: "Rp",
  MYR: "RM",
  KWD: "KD",
  BHD: "BD",
};

// Codes that are also words or common abbreviations on a bill.
const WORDLIKE_CODES = /^(ALL|AMD|BAM|BHD|BOB|CHE|COP|CUP|GEL|KGS|MAD|MOP|PEN|RON|SOS|TOP|TRY|TTD|X..)$/;

const marks = listCurrencies().map(({ code }) => {
  const forms = [
    WORDLIKE_CODES.test(code)
      ? String.raw`${code}(?=\W*\d[\d,]*[.,]\d\d\W*$)(?<=[Tt](?:otal|OTAL)\W*${code})`
      : code,
    signs[code],
  ];
  return { code, forms: forms.filter(Boolean).join("|") };
});

/** OCR may run a code on from the word for the total. */
function asWord(forms: string): string {
  return `(?:(?<![A-Za-zÀ-ỹ])|(?<=TOTAL|SUMME|SUMA|RAZEM)(?=[A-Z]{3}))(?:${forms})(?![A-Za-zÀ-ỹ])`;
}

const ANY_MARK = new RegExp(asWord(marks.map(({ forms }) => forms).join("|")), "g");
/** Beside an amount, in brackets as a column's unit, or after a word for currency. */
const uses = marks.map(({ code, forms }) => ({
  code,
  quickTest: new RegExp(forms, "mu"),
  pattern: new RegExp(
    String.raw`${asWord(forms)}(?=[ :.)-]*\p{Sc}?\d|\)| *$)|(?<=\d *|(?:[Cc]urrency|[Ww][aä]hrung|[Dd]evise|[Mm]oneda|[Vv]aluta|\bin)\W*)${asWord(forms)}`,
    "gmu",
  ),
}));

/** Signs that OCR also makes of other print, or that are also short for a room or a foot. */
const EASILY_MISTAKEN = /^([ACRS]\$|RM|Ft|Rp|[BK]D|元)$/;

export function withoutCurrency(text: string): string {
  return text.replace(ANY_MARK, " ");
}

/** A line such as "Total in EUR" on a Swiss till, whose amount nobody paid. */
export function isConversion(line: Line, currency: string | null): boolean {
  const text = textOf(line);
  const codes: string[] = text.replace(/€|\beuros?\b/gi, " EUR ").match(/\b(EUR|USD|GBP|CHF)\b/g) ?? [];
  return (
    currency !== null &&
    codes.length > 0 &&
    !codes.includes(currency) &&
    !text.includes(currency) &&
    !/[$£¥]/.test(text)
  );
}

/** A sign that several countries share is settled by the rest of the receipt, or not at all. */
function fromSharedSign(text: string): Origin | undefined {
  // The yuan has the same sign, and decimals. OCR reads the dong's as a plain d.
  if (/¥ ?\d/.test(text) && !/\d\.\d\d(?![\d%])|发票|人民/.test(text))
    return { currency: "JPY", evidence: /¥/ };
  const dong = /\d[.,]\d00 ?d$/m;
  return dong.test(text) ? { currency: "VND", evidence: dong } : undefined;
}

function choose(text: string): Origin | undefined {
  const [best, second] = uses
    .filter(({ quickTest }) => quickTest.test(text))
    .map(({ code, pattern }) => ({ currency: code, evidence: pattern, found: text.match(pattern) ?? [] }))
    .sort((a, b) => b.found.length - a.found.length);
  const origin = findOrigin(text) ?? fromSharedSign(text);
  if (!best?.found[0]) return origin;
  const count = best.found.length;
  // OCR lacks the yen's own character, and gives the yuan's.
  if (best.currency === "CNY" && origin?.currency === "JPY") return origin;
  if (count <= 2 && origin && best.found.every((sign) => EASILY_MISTAKEN.test(sign))) return origin;
  // One stray code among many dollar signs is a conversion or a misreading.
  const isStray = count === 1 && (!best.currency.endsWith("D") || EASILY_MISTAKEN.test(best.found[0]));
  if (isStray && text.split("$").length > 3) return origin;
  // Swiss tills also give the total in euros.
  const pair = [best, second].filter((use) => use?.found.length);
  if (
    pair
      .map((use) => use?.currency)
      .sort()
      .join() === "CHF,EUR" &&
    origin?.currency !== "EUR" &&
    count <= 2
  )
    return pair.find((use) => use?.currency === "CHF");
  return count >= 2 * (second?.found.length ?? 0) ? best : undefined;
}

export function findCurrency(lines: Line[]): Found | null {
  const chosen = choose(lines.map(textOf).join("\n"));
  if (!chosen) return null;
  const shows = ({ text }: Cell): boolean =>
    [text, plain(text)].some((form) => form.search(chosen.evidence) >= 0);
  return { value: chosen.currency, cells: lines.flat().filter(shows).slice(-1) };
}
