import type { Mt940Transaction } from "mt940js";
import { t } from "@/lib/language";
import { currencyOf, isCurrencyCode } from "@/lib/money/currencies";
import { Problem } from "@/lib/platform/problem";
import { textOf } from "../tables/cells";
import { MAX_DATA_ROWS, tooManyRows } from "../tables/limits";
import type { Period } from "./balance-check";
import { type Booking, finishBookings } from "./finish-bookings";
import { type Mt940Statement, parseEntry, splitStatements } from "./parse-mt940";
import type { StatementReading } from "./reading";

const HALF_A_YEAR = 183 * 86_400_000;

export function isMt940(text: string): boolean {
  return /^:20:/m.test(text.slice(0, 4096)) && /^:6[01][FM]?:/m.test(text);
}

/** Banks divide the details into numbered fields (?32 is the name), into named ones (/NAME/), or not at all. */
function merchantOf({
  structuredDetails: fields = {},
  details,
  extraDetails,
  nonSwift = "",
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
    // Lines 15 and 16 name the other party.
    nonSwift.match(/(?<=^1[56]).*/gm)?.join(""),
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

/** Adds each statement's period to `periods` as its entries are read. */
function* bookingsOf(statements: Mt940Statement[], periods: Period[]): Generator<Booking> {
  let firstRow = 1;
  for (const { account, currency, opening, closing, entries } of statements) {
    // The library rounds to hundredths.
    if (isCurrencyCode(currency) && currencyOf(currency).digits > 2)
      throw new Problem(
        "invalid",
        t("MT940 statements in {currency} cannot be read. Use a CAMT.053 or CSV export instead.", {
          currency,
        }),
      );
    let sum = 0;
    for (const entry of entries) {
      const transaction = parseEntry(entry);
      const { amount, bankReference: reference } = transaction;
      sum += Math.round(amount * 1000);
      yield {
        date: bookingDayOf(transaction),
        amount: amount.toFixed(2),
        currency,
        merchant: merchantOf(transaction),
        reference,
        account,
      };
    }
    periods.push({ opening, closing, sum, firstRow });
    firstRow += entries.length;
  }
}

export async function readMt940Statement(text: string, expected: string): Promise<StatementReading> {
  if ((text.match(/^:61:/gm)?.length ?? 0) > MAX_DATA_ROWS) throw tooManyRows();
  const periods: Period[] = [];
  return finishBookings(bookingsOf(await splitStatements(text), periods), periods, expected);
}
