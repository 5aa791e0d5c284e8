import { isValidIBAN } from "ibantools";
import { t } from "@/lib/language";
import { type Cell, quote, textOf, wordsOf } from "../tables/cells";
import { holds, isUnheaded, variety } from "../tables/columns";
import type { Table } from "../tables/find-table";
import type { Layout } from "./layout";
import type { Answers } from "./options";
import { currencyOfSign, currencySignIn, currencySignInTitles, isSharedSign } from "./read-currency";
import type { Entry } from "./read-entry";
import type { Settled } from "./reading";
import { CURRENCIES_BY_LANGUAGE, ENGLISH } from "./vocabulary";

export interface SettledCurrency extends Settled<string> {
  value: string;
  /** Some amounts rest on the expected currency, since the file does not name theirs. */
  isAssumed: boolean;
  /** The question comes only from a `$`, or from dates that several countries write that way. */
  isSlight?: boolean;
}

const IBAN_COUNTRIES: Record<string, string> = {
  EUR: "AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC MT NL PT SI SK SM",
  GBP: "GB",
  CHF: "CH LI",
  SEK: "SE",
  NOK: "NO",
  DKK: "DK",
  PLN: "PL",
  CZK: "CZ",
  HUF: "HU",
  RON: "RO",
};
const WRITTEN_WITH_POINT = "USD GBP AUD NZD SGD HKD INR MYR PHP THB JPY CNY KRW CHF MXN";

const BANKED_IN_ENGLISH = "USD GBP AUD NZD SGD INR ZAR";
const WITHOUT_IBANS = "USD CAD AUD NZD SGD HKD INR JPY CNY KRW VND";

const IBAN_IN_TEXT = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/;

/** The account's own IBAN: the one in the titles, or on every row. */
function ownIban({ titles }: Table, { account, ibans }: Layout): string | undefined {
  const isConstant = ibans?.fill === 1 && ibans.sample.length > 2 && variety(ibans) === 1;
  return [...titles.flatMap(({ cells }) => cells), account?.sample[0], isConstant ? ibans.sample[0] : ""]
    .map((cell) => IBAN_IN_TEXT.exec(textOf(cell))?.[0].replaceAll(" ", "") ?? "")
    .find((text) => isValidIBAN(text));
}

/** A header in another language than English, or else a merchant, where most are in another script. */
function foreignText({ headers }: Table, { merchant, date }: Layout): Cell | undefined {
  const isHeaded = date && !isUnheaded(date);
  if (isHeaded && !headers.some((header) => ENGLISH.test(wordsOf(header)))) return date.header;
  const accented = headers.find((header) => /(?!\p{ASCII})\p{L}/u.test(header));
  const isInOtherScript = (cell: Cell): boolean => /(?!\p{Script=Latin})\p{L}/u.test(String(cell));
  return (
    accented ??
    (merchant && holds(merchant, isInOtherScript) ? merchant.sample.find(isInOtherScript) : undefined)
  );
}

function statedSign(table: Table, layout: Layout, entries: Entry[]): string | undefined {
  return (
    currencySignIn(layout.charged?.header ?? "") ??
    currencySignIn(layout.credit?.header ?? "") ??
    currencySignInTitles(table.titles) ??
    currencySignIn(layout.balance?.header ?? "") ??
    entries.find(({ balance }) => balance?.currencySign)?.balance?.currencySign
  );
}

/** The currency of amounts that name none. It asks where the file does not look like one in the company's. */
export function settleCurrency(
  table: Table,
  layout: Layout,
  entries: Entry[],
  { currency: answer, dateOrder }: Answers,
  companys: string,
): SettledCurrency {
  const expected = answer ?? companys;
  const stated = statedSign(table, layout, entries);
  const signs = new Set(entries.map(({ currencySign }) => currencySign ?? stated));
  const ofFile = stated && currencyOfSign(stated, expected);
  const isAssumed = [...signs].some((sign) => !sign || isSharedSign(sign));
  const settled = { value: ofFile || expected, isAssumed };
  if (answer) return settled;
  const ask = (question: string, isSlight = false): SettledCurrency => ({ ...settled, isSlight, question });

  const shared = [...signs].find(
    (sign) => sign && isSharedSign(sign, sign === stated ? expected : settled.value),
  );
  if (shared) {
    const message = t("Which currency is this file in? Several are written as {sign}.", {
      sign: quote(shared),
    });
    return ask(message, shared === "$");
  }
  if (!signs.has(undefined)) return settled;
  const iban = ownIban(table, layout);
  const ofAccount =
    iban && Object.keys(IBAN_COUNTRIES).find((code) => IBAN_COUNTRIES[code]?.includes(iban.slice(0, 2)));
  if (ofAccount) return { value: ofAccount, isAssumed };

  const { header = "", words = "" } = layout.charged ?? {};
  const [, usual] = CURRENCIES_BY_LANGUAGE.find(([pattern]) => pattern.test(words)) ?? [];
  const doubt = (cell: Cell): string =>
    t("Which currency is this file in? It names none, and {cell} is unusual for a statement in {currency}.", {
      cell: quote(cell),
      currency: companys,
    });
  if (usual) return usual.includes(companys) ? settled : ask(doubt(header));
  const comma = entries.find(({ amount }) => !amount.size["."]);
  const unusual =
    (WRITTEN_WITH_POINT.includes(companys) && comma?.amount.cell) ||
    (WITHOUT_IBANS.includes(companys) && (iban ?? layout.ibans?.sample[0])) ||
    (BANKED_IN_ENGLISH.includes(companys) && foreignText(table, layout));
  if (unusual) return ask(doubt(unusual));
  const [own, foreign] = companys === "USD" ? (["mdy", "dmy"] as const) : (["dmy", "mdy"] as const);
  const odd = entries.find(({ dates }) => dates[foreign] && !dates[own]);
  // Banks in several countries put the month first, but none in the US puts the day first.
  const isSlight = companys !== "USD" || Boolean(dateOrder) || entries.some(({ dates }) => !dates.dmy);
  if (odd) return ask(doubt(odd.dateCell), isSlight);
  const inWords = entries.find(({ dateCell }) => /^\d\d?\W*\p{L}{3}/u.test(String(dateCell)));
  return inWords && companys === "USD" ? ask(doubt(inWords.dateCell), true) : settled;
}
