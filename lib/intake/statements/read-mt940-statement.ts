import mt940js, { type Mt940Statement, type Mt940Transaction } from "mt940js";
import { t } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { currencyOf, isCurrencyCode } from "@/lib/money/currencies";
import { Problem } from "@/lib/platform/problem";
import { cut, textOf } from "../tables/cells";
import { mapInTurns } from "../tables/in-turns";
import { damaged, MAX_DATA_ROWS, tooManyRows } from "../tables/limits";
import { type Booking, finishBookings } from "./finish-bookings";
import type { StatementReading } from "./reading";
import type { Period } from "./running-balance";

const HALF_A_YEAR = 183 * 86_400_000;

export function isMt940(text: string): boolean {
  return /^:20:/m.test(text.slice(0, 4096)) && /^:6[01][FM]?:/m.test(text);
}

/** Each statement by itself, without the envelopes and sender's lines that banks put around them. */
function splitStatements(text: string): string[] {
  return text
    .replace(/\r\n?/g, "\n")
    .split(/^(?=:20:)/m)
    .filter((part) => part.startsWith(":20:"))
    .map((part) => part.replace(/(\n:62[FM]?:.*)[\s\S]*/, "$1").replace(/[~^<](?=\d\d)/g, "?"));
}

function parse(part: string): Mt940Statement[] {
  try {
    return new mt940js.Parser().parse(part);
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    if (cause.startsWith("Sum of lines"))
      throw damaged(t("the rows of its MT940 statement do not add up to the closing balance"));
    throw damaged(t("its MT940 statement cannot be read ({cause})", { cause: cut(textOf(cause), 80) }));
  }
}

/** Banks divide the details into numbered fields (?32 is the name), into named ones (/NAME/), or not at all. */
function merchantOf({
  structuredDetails: fields = {},
  details,
  extraDetails,
  reference,
}: Mt940Transaction): string {
  const numbered = (from: number, to: number): string =>
    Array.from({ length: to - from + 1 }, (_, index) => fields[from + index] ?? "").join("");
  const texts = [
    numbered(32, 33),
    fields.NAME,
    /\/CNTP\/[^/]*\/[^/]*\/([^/]+)/.exec(details.replaceAll("\n", ""))?.[1],
    /\b(?:NAAM|NAME): *(.+?)(?: {2}|$)/im.exec(details)?.[1],
    numbered(20, 29).replace(/^.*SVWZ\+/, ""),
    fields.REMI?.replace(/^U?STD?R?D?\/+/, ""),
    fields["00"],
    details,
    extraDetails,
    reference.replace("NONREF", ""),
  ];
  return texts.map((text) => textOf(text).replace(/^\/+|\/+$/g, "")).find(Boolean) ?? "";
}

/** The booking date has no year of its own, and around New Year it is not in the value date's. */
function bookingDayOf({ date, entryDate }: Mt940Transaction): string {
  const day = new Date(entryDate || date);
  const ahead = day.getTime() - date.getTime();
  if (Math.abs(ahead) > HALF_A_YEAR) day.setUTCFullYear(day.getUTCFullYear() - Math.sign(ahead));
  return day.toISOString().slice(0, 10);
}

export async function readMt940Statement(text: string, expected: string): Promise<StatementReading> {
  if ((text.match(/^:61:/gm)?.length ?? 0) > MAX_DATA_ROWS) throw tooManyRows();
  const statements = (await mapInTurns(splitStatements(text), parse)).flat();
  const bookings: Booking[] = [];
  const periods: Period[] = [];
  for (const { accountIdentification: account, currency, transactions, ...balances } of statements) {
    // The library rounds to hundredths.
    if (isCurrencyCode(currency) && currencyOf(currency).digits > 2)
      throw new Problem(
        "invalid",
        t("MT940 statements in {currency} cannot be read. Use a CAMT.053 or CSV export instead.", {
          currency,
        }),
      );
    periods.push({
      opening: Math.round(balances.openingBalance * 1000),
      closing: Math.round(balances.closingBalance * 1000),
      sum: sumOf(transactions, ({ amount }) => Math.round(amount * 1000)),
      firstRow: bookings.length + 1,
    });
    for (const transaction of transactions) {
      const { amount, bankReference: reference } = transaction;
      bookings.push({
        date: bookingDayOf(transaction),
        amount: amount.toFixed(2),
        currency,
        merchant: merchantOf(transaction),
        reference,
        account,
      });
    }
  }
  return finishBookings(bookings, periods, expected);
}
