import { listCurrencies } from "@/lib/money/currencies";
import { hasUsAddress, usesDecimalComma, usesEuropeanLanguage } from "./find-origin";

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
  CNY: "元|RMB",
  KRW: "₩|원",
  INR: "₹",
  VND: "₫|đ|VNĐ",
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
  const alternatives = forms.filter(Boolean).join("|");
  return { code, source: `(?<![A-Za-zÀ-ỹ])(?:${alternatives})(?![A-Za-zÀ-ỹ])` };
});
const ANY_MARK = new RegExp(marks.map(({ source }) => source).join("|"), "g");
/** Beside an amount, in brackets as a column's unit, or after a word for currency. */
const uses = marks.map(({ code, source }) => ({
  code,
  pattern: new RegExp(
    String.raw`${source}(?=[ :.)-]*\p{Sc}?\d|\)| *$)|(?<=\d *|(?:[Cc]urrency|[Ww][aä]hrung|[Dd]evise|[Mm]oneda|[Vv]aluta|\bin)\W*)${source}`,
    "gmu",
  ),
}));

/** VAT numbers and tax registers of the larger euro countries. OCR reads neither € nor £ reliably. */
const EURO_AREA =
  /\b(DE ?\d{9}|ATU ?\d{8}|FR ?\w\w ?\d{9}|IT ?\d{11}|NL ?\d{9}B\d\d|PT ?\d{9}|BE ?0\d{9}|ES ?[A-Z]\d{7}\w)(?!\d)|(IBAN\W*)(DE|AT|FR|IT|NL|PT|BE|ES|IE|FI|LU)\d\d|SIRE[TN]|\bP(ARTITA|artita|\.) ?IVA|\bUSt\W{0,2}Id|\bK[vV]K|\b(CIF|NIF)\W*[A-Z]?-?\d{8}/;

const OUTSIDE_EURO_AREA = /\b(CNPJ|CPF|CUIT|RU[CT]|NIT|CHE|MAD|DHS?|[Dd]hs?|F?CFA|Fr|Bs|Gs|Kz)\b/;
const BRITISH_VAT = /\bGB ?\d{3} ?\d{4} ?\d\d\b|\b[A-Z0][A-Za-z]?\d[A-Z\d]? \d[A-Z]{2}\b[\s\S]*\bVAT/;

export function withoutCurrency(text: string): string {
  return text.replace(ANY_MARK, " ");
}

/** A sign that several countries share is settled by the rest of the receipt, or not at all. */
function fromSharedSign(text: string): string | null {
  if (/¥/.test(text)) return /\d\.\d\d/.test(text) ? null : "JPY";
  // OCR reads the dong sign as a plain d.
  if (/\d[.,]\d00 ?d$/m.test(text)) return "VND";
  if (hasUsAddress(text)) return /\b(VAT|GST|HST)\b/.test(text) || usesDecimalComma(text) ? null : "USD";
  // Outside the euro area, bills in these languages print a dollar sign, a decimal point or their own mark.
  const readsAsEuropean =
    usesDecimalComma(text) && usesEuropeanLanguage(text) && !OUTSIDE_EURO_AREA.test(text);
  const [isEuroArea, isBritish] = [readsAsEuropean || EURO_AREA.test(text), BRITISH_VAT.test(text)];
  if (text.includes("$") || isEuroArea === isBritish) return null;
  return isEuroArea ? "EUR" : "GBP";
}

export function findCurrency(text: string): string | null {
  const [best, second] = uses
    .map(({ code, pattern }) => ({ code, count: text.match(pattern)?.length ?? 0 }))
    .sort((a, b) => b.count - a.count);
  if (!best || best.count === 0) return fromSharedSign(text);
  // One stray code among many dollar signs is a conversion or a misreading.
  if (best.count === 1 && !best.code.endsWith("D") && text.split("$").length > 3) return fromSharedSign(text);
  return best.count >= 2 * (second?.count ?? 0) ? best.code : null;
}
