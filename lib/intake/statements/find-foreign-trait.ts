import { type Cell, wordsOf } from "../tables/cells";
import { holds, isUnheaded } from "../tables/columns";
import type { Table } from "../tables/find-table";
import { SAMPLE_SIZE } from "./infer-sign";
import type { Layout } from "./layout";
import type { DateOrder } from "./options";
import { currencyOfSign, currencySignIn } from "./read-currency";
import type { Entry } from "./read-entry";
import { settleDateOrder } from "./settle-date-order";
import { CURRENCIES_BY_LANGUAGE, ENGLISH, NOT_AMERICAN } from "./vocabulary";

/** Something in a file that a statement in the company's currency would not have. */
export interface ForeignTrait {
  cell: Cell;
  /** A file in the company's currency may well have it too. */
  isSlight?: boolean;
}

interface Evidence {
  table: Table;
  layout: Layout;
  entries: Entry[];
  /** The account's own. */
  iban?: string;
  /** The person's answer. */
  dateOrder?: DateOrder;
}

const WRITTEN_WITH_POINT = "USD GBP AUD NZD SGD HKD INR MYR PHP THB JPY CNY KRW CHF MXN";
const BANKED_IN_ENGLISH = "USD GBP AUD NZD SGD INR ZAR";
const WITHOUT_IBANS = "USD CAD AUD NZD SGD HKD INR JPY CNY KRW VND";

/** Card networks end a merchant with its country or province. Codes that a US state shares are left out. */
const PLACE_OUTSIDE_US =
  /\s(ON|BC|QC|AB|MB|SK|NS|NB|NSW|VIC|QLD|GB|IE|AU|NZ|SG|HK|ZA|NL|FR|ES|IT|CH|GBR|IRL|CAN|AUS|NZL|SGP|HKG|ZAF|IND|DEU|NLD|FRA|ESP|ITA|CHE)$/;
const IN_LAKHS = /\d,\d\d,\d{3}/;
/** With points, as 2026/11/14, or as 14 Nov 26. */
const DATE_OUTSIDE_US = /^(\d\d?\.\d\d?\.|\d{4}[/.]|\d\d?\W*\p{L}{3,}(\.? |\W*\d{4}))/u;

/** A header in another language than English, or else a merchant, where most are in another script. */
function foreignText({ table: { headers }, layout: { merchant, date } }: Evidence): Cell | undefined {
  const isHeaded = date && !isUnheaded(date);
  if (isHeaded && !headers.some((header) => ENGLISH.test(wordsOf(header)))) return date.header;
  const accented = headers.find((header) => /(?!\p{ASCII})\p{L}/u.test(header));
  const isInOtherScript = (cell: Cell): boolean => /(?!\p{Script=Latin})\p{L}/u.test(String(cell));
  return (
    accented ??
    (merchant && holds(merchant, isInOtherScript) ? merchant.sample.find(isInOtherScript) : undefined)
  );
}

/** A text such as "862 YEN (NZ$10.63)" on a row of 10.63, which gives the row's own amount in another currency. */
function namesOtherCurrency({ merchant, amount }: Entry, companys: string): boolean {
  return [...merchant.slice(0, 200).matchAll(/([A-Z]{3}|[A-Z]{0,2}\p{Sc}) ?(\d+\.\d\d)\b/gu)].some(
    ([, written = "", digits]) => {
      const sign = digits === amount.size["."] && currencySignIn(written);
      return sign && sign !== "$" && currencyOfSign(sign, companys) !== companys;
    },
  );
}

/** Words, places and ways of writing that banks in the US do not use. */
function notAmerican({ table, layout, entries }: Evidence): Cell | undefined {
  const sample = entries.slice(0, SAMPLE_SIZE);
  const abroad = sample.filter(({ merchant }) => PLACE_OUTSIDE_US.test(merchant));
  const isForeign = (cell: Cell): boolean => NOT_AMERICAN.test(wordsOf(cell));
  const labels = [
    ...table.headers,
    ...table.titles.flatMap(({ cells }) => cells),
    ...layout.texts.filter((column) => holds(column, isForeign)).flatMap((column) => column.sample),
  ];
  return (
    labels.find(isForeign) ??
    sample
      .flatMap(({ amount, balance }) => [amount.cell, balance?.cell])
      .find((cell) => IN_LAKHS.test(`${cell}`)) ??
    sample.find(({ dateCell }) => DATE_OUTSIDE_US.test(String(dateCell)))?.dateCell ??
    // A card in dollars also has some purchases from abroad.
    (abroad.length * 2 > sample.length ? abroad[0]?.merchant : undefined)
  );
}

/** Banks in several countries put the month first, but none in the US puts the day first. */
function foreignDate(
  { table, layout, entries, dateOrder }: Evidence,
  companys: string,
): ForeignTrait | undefined {
  const [own, foreign] = companys === "USD" ? (["mdy", "dmy"] as const) : (["dmy", "mdy"] as const);
  const isShown = !dateOrder && settleDateOrder(entries, layout, table.titles).value === foreign;
  const odd = entries.find(
    ({ dates }) => dates[foreign] && (isShown ? dates.dmy !== dates.mdy : !dates[own]),
  );
  if (odd) return { cell: odd.dateCell, isSlight: companys !== "USD" || !isShown };
  // Spreadsheets and programs in the US also write 14-Nov-26 and 20261114.
  const unusual = entries.find(({ dateCell }) => /^(\d\d?\W*\p{L}{3}|\d{8}$)/u.test(String(dateCell)));
  return unusual && companys === "USD" ? { cell: unusual.dateCell, isSlight: true } : undefined;
}

/** What would make a person doubt that a file which names no currency is in the company's. */
export function findForeignTrait(evidence: Evidence, companys: string): ForeignTrait | undefined {
  const { layout, entries, iban } = evidence;
  const { header = "", words = "" } = layout.charged ?? {};
  const [, usual] = CURRENCIES_BY_LANGUAGE.find(([pattern]) => pattern.test(words)) ?? [];
  if (usual) return usual.includes(companys) ? undefined : { cell: header };
  const cell =
    (WRITTEN_WITH_POINT.includes(companys) && entries.find(({ amount }) => !amount.size["."])?.amount.cell) ||
    (WITHOUT_IBANS.includes(companys) && (iban ?? layout.ibans?.sample[0])) ||
    (BANKED_IN_ENGLISH.includes(companys) && foreignText(evidence)) ||
    (companys === "USD" && notAmerican(evidence)) ||
    entries.slice(0, SAMPLE_SIZE).find((entry) => namesOtherCurrency(entry, companys))?.merchant;
  return cell ? { cell } : foreignDate(evidence, companys);
}
