import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { linesOf, read } from "./support";

// Every row here is invented.
test.each([
  [
    "descriptions that hold a date",
    "Date,Description,Amount\n2026-11-14,PARKING TO 13NOV2026,-4.00\n2026-11-15,HOTEL 14 NOV 26,-90.00",
    ["2026-11-14 4.00 USD PARKING TO 13NOV2026", "2026-11-15 90.00 USD HOTEL 14 NOV 26"],
  ],
  [
    "a currency column for each of debit and credit",
    "Date;Text;Debit;Debit currency;Credit;Credit currency\n2026-11-14;Kiosk;4.00;CHF;;\n2026-11-15;Kiosk;;;1.00;EUR",
    ["2026-11-14 4.00 CHF Kiosk", "2026-11-15 -1.00 EUR Kiosk"],
  ],
  [
    "a date order that the booking dates show",
    "Transaction Date,Post Date,Description,Amount\n11/03/2026,11/05/2026,Rail,-9.00\n11/02/2026,11/02/2026,Tram,-2.00",
    ["2026-11-03 9.00 USD Rail", "2026-11-02 2.00 USD Tram"],
  ],
])("reads %s", async (_, text, lines) => {
  const reading = await read(text);
  expect(reading.questions).toEqual([]);
  expect(linesOf(reading)).toEqual(lines);
});

test("a card number may be in quotation marks", async () => {
  const { rows } = await read("Card #,Date,Description,Amount\n'4000000000001234',2026-11-14,Rail,9.00");
  expect(rows[0].card).toBe("001234");
});

test.each(["'14/11", "14 Nov", "11月14日"])("says that %s has no year", async (date) => {
  await expect(read(`Date,Description,Amount\n${date},Rail,-9.00`)).rejects.toThrow("have no year");
});

test("OFX is read in the encoding that it names", async () => {
  const text = `OFXHEADER:100\nENCODING:USASCII\nCHARSET:1250\n<OFX><STMTRS><CURDEF>CZK
    <STMTTRN><DTPOSTED>20261114<TRNAMT>-20.00<NAME>Večerka</STMTTRN></STMTRS></OFX>`;
  expect(linesOf(await readStatement(iconv.encode(text, "1250"), {}, "USD"))).toEqual([
    "2026-11-14 20.00 CZK Večerka",
  ]);
});
