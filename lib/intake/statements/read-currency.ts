import { isCurrencyCode, listCurrencies } from "@/lib/money/currencies";
import { type Cell, type SheetRow, textOf, wordsOf } from "../tables/cells";
import { BALANCE, CURRENCY } from "./vocabulary";

interface Signs {
  /** The currency that a sign means unless the statement's own currency uses it too. */
  usual: Map<string, string>;
  /** Every currency that uses a sign. */
  users: Map<string, string[]>;
}

let signs: Signs | undefined;

function symbolOf(currency: string, currencyDisplay: "symbol" | "narrowSymbol"): string {
  const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay });
  return (format.formatToParts(1).find(({ type }) => type === "currency")?.value ?? currency).toUpperCase();
}

function listSigns(): Signs {
  const usual = new Map(
    Object.entries({
      Đ: "VND",
      VNĐ: "VND",
      US$: "USD",
      C$: "CAD",
      AU$: "AUD",
      S$: "SGD",
      EURO: "EUR",
      FR: "CHF",
      円: "JPY",
      元: "CNY",
      RMB: "CNY",
      人民币: "CNY",
      RUR: "RUB",
      원: "KRW",
      TL: "TRY",
    }),
  );
  const users = new Map<string, string[]>();
  for (const { code } of listCurrencies()) {
    usual.set(symbolOf(code, "symbol"), code);
    const narrow = symbolOf(code, "narrowSymbol");
    users.set(narrow, [...(users.get(narrow) ?? []), code]);
  }
  // India's own sign is ₹, but its banks still write Rs.
  users.get("RS")?.push("INR");
  return { usual, users };
}

export function isCurrencySign(sign: string): boolean {
  if (isCurrencyCode(sign)) return true;
  signs ??= listSigns();
  return signs.usual.has(sign) || signs.users.has(sign);
}

let codesByName: Map<string, string> | undefined;

/** A currency column may spell its currency out, as "US Dollar" or "人民币". */
function currencyNamed(name: string): string | undefined {
  codesByName ??= new Map(
    ["en", "de", "fr", "es", "ru", "vi", "ja", "ko", "zh", "zh-Hant"].flatMap((language) => {
      const names = new Intl.DisplayNames(language, { type: "currency" });
      return listCurrencies().map(({ code }) => [wordsOf(names.of(code)), code] as const);
    }),
  );
  return codesByName.get(wordsOf(name));
}

/** "$" is the expected currency if that is a dollar, and otherwise USD. "kr" may stay unknown. */
export function currencyOfSign(sign: string, expected: string): string | undefined {
  if (isCurrencyCode(sign)) return sign;
  signs ??= listSigns();
  const users = signs.users.get(sign) ?? [];
  if (users.includes(expected)) return expected;
  if (users.length > 1) return signs.usual.get(sign);
  return signs.usual.get(sign) ?? users[0] ?? currencyNamed(sign);
}

/** True for a sign such as "kr" or "$" that several currencies use, unless the expected one is among them. */
export function isSharedSign(sign: string, expected = ""): boolean {
  signs ??= listSigns();
  const users = signs.users.get(sign) ?? [];
  return users.length > 1 && !users.includes(expected) && (/^[$¥]$/.test(sign) || !signs.usual.has(sign));
}

/** The code or symbol in a label such as "Amount (EUR)". There, "ALL" is seldom the lek. */
export function currencySignIn(label: Cell): string | undefined {
  const found = textOf(label).match(
    /\b(?!ALL)[A-Z]{3}\b|(?<=[(_ ])(?:[Ee]uros?|EUROS?|eur|usd|gbp|chf|vnd|TL|Rs)\b|(?<=_)[A-Z]{3}$|[A-Z]{0,2}\p{Sc}|人民币|(?<=[(（])(?:[円元원]|VNĐ|Kč|zł|RM)(?=[)）])/gu,
  );
  return found?.map((sign) => sign.toUpperCase().replace("EUROS", "EUR")).find(isCurrencySign);
}

/** From a line above the header, such as "Currency: VND" or "Balance: 120.00 EUR". */
export function currencySignInTitles(titles: SheetRow[]): string | undefined {
  const lines = titles.map(({ cells }) => cells.join(" "));
  return [CURRENCY, BALANCE]
    .flatMap((pattern) => lines.filter((line) => pattern.test(wordsOf(line))))
    .map(currencySignIn)
    .find(Boolean);
}
