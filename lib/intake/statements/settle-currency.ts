import { isValidIBAN } from "ibantools";
import { t } from "@/lib/language";
import { quote, textOf } from "../tables/cells";
import { variety } from "../tables/columns";
import type { Table } from "../tables/find-table";
import { findForeignTrait } from "./find-foreign-trait";
import type { Layout } from "./layout";
import type { Answers } from "./options";
import { currencyOfSign, currencySignIn, currencySignInTitles, isSharedSign } from "./read-currency";
import type { Entry } from "./read-entry";
import type { Settled } from "./reading";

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

const IBAN_IN_TEXT = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/;

/** The account's own IBAN: the one in the titles, or on every row. */
function ownIban({ titles }: Table, { account, ibans }: Layout): string | undefined {
  const isConstant = ibans?.fill === 1 && ibans.sample.length > 2 && variety(ibans) === 1;
  return [...titles.flatMap(({ cells }) => cells), account?.sample[0], isConstant ? ibans.sample[0] : ""]
    .map((cell) => IBAN_IN_TEXT.exec(textOf(cell))?.[0].replaceAll(" ", "") ?? "")
    .find((text) => isValidIBAN(text));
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
  // To a company in the US, a bare $ says no more than no sign at all.
  if (!signs.has(undefined) && !(signs.has("$") && companys === "USD")) return settled;
  const iban = ownIban(table, layout);
  const ofAccount =
    iban && Object.keys(IBAN_COUNTRIES).find((code) => IBAN_COUNTRIES[code]?.includes(iban.slice(0, 2)));
  if (ofAccount && signs.has(undefined)) return { value: ofAccount, isAssumed };

  const trait = findForeignTrait({ table, layout, entries, iban, dateOrder }, companys);
  if (!trait) return settled;
  const message = t(
    "Which currency is this file in? It names none, and {cell} is unusual for a statement in {currency}.",
    { cell: quote(trait.cell), currency: companys },
  );
  return ask(message, trait.isSlight);
}
