import fc from "fast-check";
import { expect, test } from "vitest";
import { readEcbFile } from "@/lib/intake/rates/read-ecb-file";
import { parseAmounts } from "@/lib/intake/receipts/fields/parse-amounts";
import { parseDates } from "@/lib/intake/receipts/fields/parse-dates";
import { readDateOrSerial } from "@/lib/intake/statements/read-date";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { MAX_MINOR_UNITS, parseDecimal, toDecimal, toMinor } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { readPeopleSheet } from "@/lib/org/people/read-people-sheet";
import { address, calendarDate, text } from "@/lib/platform/input";
import { PEOPLE, RATES, STATEMENT } from "../access/samples";
import { awkwardText, cases, damaged, unlessRefused } from "./hostile";

const nearly = (...samples) => fc.oneof(awkwardText, ...samples.map(damaged));
const check = (arbitrary, count, holds) => fc.assert(fc.asyncProperty(arbitrary, holds), cases(count));
const read = (reader, file) => unlessRefused(() => reader(Buffer.from(file)));

test("an amount is refused, or is whole minor units that read back the same", () =>
  check(nearly("1500.00", "999999999.99"), 500, async (written) => {
    for (const currency of ["USD", "JPY", "KWD"].map(currencyOf)) {
      const { minor } = parseDecimal(written, currency);
      if (minor === undefined) continue;
      expect(Number.isInteger(minor) && minor <= MAX_MINOR_UNITS).toBe(true);
      expect(Number(toDecimal(minor, currency))).toBe(Number(written));
    }
    for (const { value } of parseAmounts(written, 2)) expect(value).toBeGreaterThanOrEqual(0);
  }));

test("a date is unread, or is a real day", () =>
  check(
    nearly("29/02/2024 10:30", "2024-12-31", "31 Dec 23", "March 3rd, 2024", "45000"),
    500,
    async (written) => {
      for (const day of Object.values(readDateOrSerial(written))) calendarDate.optional().parse(day);
      for (const day of parseDates(written).flatMap(({ readings }) => Object.values(readings)))
        if (day) expect(new Date(day).toISOString().slice(0, 10)).toBe(day);
    },
  ));

const OFX = `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKTRANLIST><STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20240314120000
<TRNAMT>-12.50<FITID>1<NAME>Corner Cafe</STMTTRN></BANKTRANLIST></STMTRS></OFX>`;
const GERMAN =
  "Datum;Empfänger;Betrag;Währung\n14.03.2024;Bäckerei;-1.234,50;EUR\n15.03.2024;Bahn;-3,00;EUR\n";

test("a statement is refused, or gives rows that can be stored", () =>
  check(nearly(STATEMENT, GERMAN, OFX), 600, async (file) => {
    for (const row of (await read((bytes) => readStatement(bytes, {}, "USD"), file))?.rows ?? []) {
      calendarDate.parse(row.date);
      text(200, "A merchant is missing.").parse(row.merchant);
      expect(Math.abs(toMinor(row))).toBeGreaterThan(0);
      expect(Math.abs(toMinor(row))).toBeLessThanOrEqual(MAX_MINOR_UNITS);
    }
  }));

test("a people sheet is refused, or gives people who can be stored", () =>
  check(nearly(PEOPLE), 300, async (file) => {
    for (const { email, name, department } of (await read(readPeopleSheet, file))?.rows ?? []) {
      expect(address.parse(email)).toBe(email);
      text(100, "A name is missing.").parse(name);
      text(60).nullable().parse(department);
    }
  }));

const RATES_XML = `<Envelope xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube><Cube time="2018-06-11">
<Cube currency="USD" rate="1.1790"/><Cube currency="JPY" rate="129.62"/></Cube></Cube></Envelope>`;

test("a file of rates is refused, or gives positive rates on real days", () =>
  check(nearly(RATES, RATES_XML), 300, async (file) => {
    for (const { date, perEuro } of (await read(readEcbFile, file)) ?? []) {
      calendarDate.parse(date);
      for (const rate of Object.values(perEuro)) expect(Number(rate)).toBeGreaterThan(0);
    }
  }));
