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
  [
    "a status under another header",
    "Date,Merchant,Amount,Stage\n2026-11-14,Rail,9.00,BOOKED\n2026-11-15,Tram,2.00,BOOKED\n2026-11-16,Bar,3.00,PENDING\n2026-11-17,Inn,4.00,REVERSED",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 2.00 USD Tram"],
  ],
  [
    "a reversed payment that a later row gives back",
    "Date,Name,Status,Amount,Balance\n2026-11-14,Inn,Reversed,-4.00,6.00\n2026-11-15,Inn refund,Completed,4.00,10.00",
    ["2026-11-14 4.00 USD Inn", "2026-11-15 -4.00 USD Inn refund"],
  ],
  [
    "a total beside an amount that is only a part of it",
    "Date,Card Description,Store Name,Fuel Amount,Total\n2026-11-14,Van,North,30.00,32.00\n2026-11-15,Van,South,0,4.00",
    ["2026-11-14 32.00 USD North", "2026-11-15 4.00 USD South"],
  ],
  [
    "net, where the only column called an amount is zero",
    'Fecha,Nombre,Divisa,Bruto,Comisión,Neto,Importe de envío\n14/11/2026,Imprenta,EUR,"-9,00","-1,00","-10,00","0,00"',
    ["2026-11-14 10.00 EUR Imprenta"],
  ],
  [
    "a reference that names the shop, where the description says how it was paid",
    "Date,Reference,Description,Amount\n2026-11-14,Rail,Card purchase,-9.00\n2026-11-15,Tram,Kortköp/uttag,-2.00\n2026-11-16,A17,Bank charges,-1.00",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 2.00 USD Tram", "2026-11-16 1.00 USD Bank charges"],
  ],
  [
    "the holder's name in one of two columns for the parties",
    `Datum;Auftraggeber/Zahlungsempfänger;Empfänger/Zahlungspflichtiger;Verwendungszweck;Betrag (EUR)
  14.11.2026;Kim Roth;Bahn;Fahrt;-9,00
  15.11.2026;Kim Roth;;Kiosk am Markt;-2,00
  16.11.2026;Kim Roth;Hotel;Nacht;-80,00`,
    ["2026-11-14 9.00 EUR Bahn", "2026-11-15 2.00 EUR Kiosk am Markt", "2026-11-16 80.00 EUR Hotel"],
  ],
  [
    "MT940 with a bank's own kinds of transaction and fields",
    ":20:A\n:25:1\n:28:1\n:60F:C261114HUF9,00\n:61:261114DF4,00S   X\n:NS:01123\n15Papirbolt Buda\n16pest\n:62F:C261114HUF5,00",
    ["2026-11-14 4.00 HUF Papirbolt Budapest"],
  ],
  [
    "a debit column whose header is unknown, beside a credit column",
    "Date,Text,Credit,Veloitus\n2026-11-14,Rail,,-9.00\n2026-11-15,Rail,4.00,",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 -4.00 USD Rail"],
  ],
  [
    "the billed pair of debit and credit, in a currency that is spelled out",
    "Date,Merchant,Debit,Credit,Currency,Billed debit,Billed credit,Billing currency\n2026-11-14,Rail,9.00,,Euro,10.00,,Swiss Franc",
    ["2026-11-14 10.00 CHF Rail"],
  ],
  [
    "a row with no name, beside a time zone",
    "Date,Zone,Name,Type,Amount\n2026-11-14,PST,Rail,Payment,-9.00\n2026-11-15,PDT,,Conversion,-2.00",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 2.00 USD Conversion"],
  ],
  [
    "months in Romanian and Russian, and D and K as marks",
    "Date,Text,Amount (USD),D/K\n14 noiembrie 2026,Rail,9.00,D\n15 нояб. 2026 г.,Rail,2.00,K",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 -2.00 USD Rail"],
  ],
  [
    "a column of amounts for each currency",
    "Date,Description,CAD$,USD$\n2026-11-14,Rail,-9.00,\n2026-11-15,Inn,,-2.00",
    ["2026-11-14 9.00 CAD Rail", "2026-11-15 2.00 USD Inn"],
  ],
  [
    "credits headed Entrate, which are no rate",
    "Data,Entrate,Uscite,Descrizione,Divisa\n2026-11-14,,-9.00,Treno,EUR\n2026-11-15,2.00,,Treno,EUR",
    ["2026-11-14 9.00 EUR Treno", "2026-11-15 -2.00 EUR Treno"],
  ],
  [
    "a masked card number where the shop's name should be",
    "Date,Details,Reference,Amount\n2026-11-14,4000-****-****-1234,Rail,-9.00",
    ["2026-11-14 9.00 USD Rail"],
  ],
  [
    "the amount, though it is zero on a row where a cost centre is not",
    "Date,Description,Cost centre,Amount\n2026-11-14,Rail,410,9.00\n2026-11-15,Card check,410,0.00",
    ["2026-11-14 9.00 USD Rail"],
  ],
  [
    "the earlier of two dates with no header",
    "2026-11-16,2026-11-14,Rail,-9.00\n2026-11-17,2026-11-17,Tram,-2.00",
    ["2026-11-14 9.00 USD Rail", "2026-11-17 2.00 USD Tram"],
  ],
  [
    "refunds that only their descriptions show",
    "Date,Description,Amount\n2026-11-14,Rail,9.00\n2026-11-15,Refund Rail,2.00",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 -2.00 USD Refund Rail"],
  ],
  [
    "a name whose quotation marks were not doubled",
    'Date,Merchant,Amount\n"2026-11-14","Cafe "Luna"","4.50"',
    ['2026-11-14 4.50 USD Cafe "Luna'],
  ],
  [
    "a yes or no under a header that would be the merchant's",
    "Date,Label,Supplier found,Amount\n2026-11-14,Rail,true,-9.00\n2026-11-15,Tram,false,-2.00",
    ["2026-11-14 9.00 USD Rail", "2026-11-15 2.00 USD Tram"],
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

test("Rs is the Indian rupee in India, and elsewhere a question", async () => {
  const text = "Date,Description,Amount (in Rs)\n2026-11-14,Rail,90.00";
  expect(linesOf(await read(text, {}, "INR"))).toEqual(["2026-11-14 90.00 INR Rail"]);
  expect((await read(text)).questions).toMatchObject([{ option: "currency" }]);
});
