import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { linesOf, read } from "./support";

// Every row here is invented.
test.each([
  [
    "credits marked in a column with no header",
    `Date Processed,Description,Amount,
    14-Nov-2026,BOOKS,£24.50,
    19-Nov-2026,BOOKS,"+ £4.50",CR`,
    ["2026-11-14 24.50 GBP BOOKS", "2026-11-19 -4.50 GBP BOOKS"],
  ],
  [
    "credits marked by a plus alone",
    "Date,Description,Amount\n2026-11-14,BOOKS,24.50\n2026-11-19,BOOKS,+4.50",
    ["2026-11-14 24.50 USD BOOKS", "2026-11-19 -4.50 USD BOOKS"],
  ],
  [
    "a wallet that is filled from a card, with a status that names the other party",
    `Date,Name,Type,Status,Currency,Gross,Fee,Net,Counterparty Status,Balance
    11/14/2026,Hosting,Recurring Payment Sent,Completed,USD,-35.00,0.00,-35.00,Verified,-35.00
    11/14/2026,,Charge From Debit Card,Completed,USD,35.00,0.00,35.00,,0.00`,
    ["2026-11-14 35.00 USD Hosting", "2026-11-14 -35.00 USD Charge From Debit Card"],
  ],
  [
    "gross, fee and net",
    `Date,Name,Type,Currency,Gross,Fee,Net,Handling amount
    11/14/2026,Printer,Payment Sent,USD,-35.00,-1.00,-36.00,0.00`,
    ["2026-11-14 36.00 USD Printer"],
  ],
  [
    "a currency far from the amount, and a payee with no description",
    `Transactiedatum;Valutacode;CreditDebet;Bedrag;Tegenrekeninghouder;Omschrijving
    14-11-2026;EUR;D;42,50;Drukkerij;Kaartjes
    15-11-2026;EUR;D;118,00;Hotel;`,
    ["2026-11-14 42.50 EUR Drukkerij", "2026-11-15 118.00 EUR Hotel"],
  ],
  [
    "the holder's name on every row, and a payee on some",
    `Naam;Munt;Datum;Omschrijving;Bedrag;Naam tegenpartij
    LOTTE;EUR;14/11/2026;BETALING BAKKER;-7,80;
    LOTTE;EUR;15/11/2026;OVERSCHRIJVING 12;-12,00;Parking`,
    ["2026-11-14 7.80 EUR BETALING BAKKER", "2026-11-15 12.00 EUR Parking"],
  ],
  [
    "text that runs on below its row",
    `Transaction date,Description,Withdrawals (SGD),Deposits (SGD)
    14/11/2026,DEBIT PURCHASE,18.40,
    ,NOODLE HOUSE
    15/11/2026,LION CITY,32.10,
    ,CABS`,
    ["2026-11-14 18.40 SGD NOODLE HOUSE", "2026-11-15 32.10 SGD LION CITY CABS"],
  ],
  [
    "both parties on each row, and small print",
    `ID,Datetime,Type,Note,From,To,Amount (total),Disclaimer
    1,2026-11-14T12:00:00,Payment,Lunch,Robin,Taco Cart,- $28.00,
    2,2026-11-15T09:00:00,Charge,Parking,Lot Nine,Robin,- $11.00,
    3,2026-11-16T09:00:00,Payment,Tickets,Sam,Robin,+ $9.00,
    ,,,,,,,Tell us soon if something on this page looks wrong to you.`,
    ["2026-11-14 28.00 USD Taco Cart", "2026-11-15 11.00 USD Lot Nine", "2026-11-16 -9.00 USD Sam"],
  ],
  [
    "timestamps and types with no header",
    `DEBIT,20261114120000[0:GMT],"STATIONERY",-14.25
    CREDIT,20261115120000[0:GMT],"ACME PPD",900.00`,
    ["2026-11-14 14.25 USD STATIONERY", "2026-11-15 -900.00 USD ACME PPD"],
  ],
  [
    "more cells than headers",
    `Buchungsdatum;Waehrung;Betrag;Buchungstext;Umsatztext
    2026-11-14;EUR;-64,00;Auftrag;Gasthof;Abendessen;REF 1
    2026-11-15;EUR;-12,30;Auftrag;Papier`,
    ["2026-11-14 64.00 EUR Gasthof", "2026-11-15 12.30 EUR Papier"],
  ],
  [
    "debit, credit and balance with no header",
    `17 Nov 2026,Card payment,Tram,£5.00,,£195.00
    16 Nov 2026,Bank credit,Acme,,£112.00,£200.00
    15 Nov 2026,Card payment,Deli,£12.00,,£88.00`,
    ["2026-11-17 5.00 GBP Tram", "2026-11-16 -112.00 GBP Acme", "2026-11-15 12.00 GBP Deli"],
  ],
  [
    "no header, the balance before each row, and a name beside an IBAN",
    `14-11-2026,NL00TEST0000000001,NL00TEST0000000002,Drukker,EUR,500.00,EUR,-40.00,14-11-2026,BEA,'Kaartjes voor de beurs'
    15-11-2026,NL00TEST0000000001,,,EUR,460.00,EUR,-10.00,15-11-2026,BEA,'Koffie op het station'
    16-11-2026,NL00TEST0000000001,NL00TEST0000000003,Klant,EUR,450.00,EUR,70.00,17-11-2026,OVS,'Factuur van oktober'`,
    [
      "2026-11-14 40.00 EUR Drukker",
      "2026-11-15 10.00 EUR 'Koffie op het station'",
      "2026-11-16 -70.00 EUR Klant",
    ],
  ],
  [
    "no signs, but a balance",
    `Date,Description,Amount,Balance
    2026-11-13,Opening balance,,100.00
    2026-11-14,Deli,12.00,88.00
    2026-11-15,Acme,50.00,138.00
    2026-11-16,Tram,3.00,135.00`,
    ["2026-11-14 12.00 USD Deli", "2026-11-15 -50.00 USD Acme", "2026-11-16 3.00 USD Tram"],
  ],
  [
    "a card whose balance is the debt",
    `Date,Description,Amount,Balance
        2026-11-13,Tram,3.00,100.00
2026-11-14,Deli,12.00,112.00
    2026-11-15,Payment - thank you,-100.00,12.00`,
    ["2026-11-13 3.00 USD Tram", "2026-11-14 12.00 USD Deli", "2026-11-15 -100.00 USD Payment - thank you"],
  ],
  [
    "a date and a balance once a day",
    `Date,Details,Paid out,Paid in,Balance (GBP)
    14 Nov 26,Deli,12.00,,
    ,Tram,3.00,,85.00
    ,Total,15.00,,`,
    ["2026-11-14 12.00 GBP Deli", "2026-11-14 3.00 GBP Tram"],
  ],
  [
    "no merchant, another date, and both a debit and a credit",
    `Transaction date,Posted date,Description,Debit,Credit
    2026-11-14,2026-11-15,,5.00,
    ,2026-11-16,Interest,1.00,4.00`,
    ["2026-11-14 5.00 USD (no description)", "2026-11-16 -3.00 USD Interest"],
  ],
  [
    "the account's IBAN in a title, and dates with points",
    "Konto;DE89 3704 0044 0532 0130 00\nBuchungstag;Empfänger;Betrag\n03.04.2026;Bahn;-30,00",
    ["2026-04-03 30.00 EUR Bahn"],
  ],
  [
    "a short year first",
    "Date,Text,Amount\n26-11-03,A,-1.00\n26-11-09,B,-2.00\n26-11-14,C,-3.00",
    ["2026-11-03 1.00 USD A", "2026-11-09 2.00 USD B", "2026-11-14 3.00 USD C"],
  ],
])("%s", async (_name, text, lines) => {
  const reading = await read(text);
  expect(reading.questions).toEqual([]);
  expect(linesOf(reading)).toEqual(lines);
  expect(reading.balanceCheck?.agrees).not.toBe(false);
  expect(await read(text, reading.options)).toEqual(reading);
});

test.each([
  [
    "shift_jis",
    "日付,内容,出金金額(円),入金金額(円),残高(円)\n2026/11/14,ラーメン屋,900,,9100",
    "900 JPY ラーメン屋",
  ],
  [
    "gbk",
    "交易时间,交易对方,商品,收/支,金额(元),当前状态\n2026-11-14 12:00:00,兰州面馆,午餐,支出,￥28.00,支付成功",
    "28.00 CNY 兰州面馆",
  ],
  [
    "cp949",
    "거래일시,적요,출금액(원),입금액(원),잔액(원)\n2026.11.14 12:00,김밥 가게,9000,0,91000",
    "9000 KRW 김밥 가게",
  ],
])("headers in %s", async (encoding, text, line) => {
  expect(linesOf(await readStatement(iconv.encode(text, encoding), {}, "USD"))).toEqual([
    `2026-11-14 ${line}`,
  ]);
});

test("an amount that a comma split is never read as its first half", async () => {
  const mended = await read(
    "Date,Amount,Description,Category\n2026-11-14,5.00,Tram,Travel\n2026-11-15,1,234.50,Hotel,Travel",
  );
  expect(linesOf(mended)).toEqual(["2026-11-14 5.00 USD Tram", "2026-11-15 1234.50 USD Hotel"]);
  const { rows, skipped } = await read(
    "Date,Description,Amount,Category\n2026-11-14,Tram,5.00,Travel\n2026-11-15,Gate,1,234.50,Travel",
  );
  expect(rows).toHaveLength(1);
  expect(skipped).toEqual([{ row: 3, reason: expect.stringContaining("5 cells") }]);
});

const HEADER = "Date,Description,Amount,Fee,Balance";
const ROWS = [
  "2026-11-07,Hotel,-200.00,2.00,798.00",
  "2026-11-09,Taxi,-25.00,0.50,772.50",
  "2026-11-09,Tram,-2.50,0.00,770.00",
  "2026-11-10,Plan,0.00,8.00,762.00",
  "2026-11-11,Deli,-12.00,0.00,750.00",
];
const withRows = (rows) => read([HEADER, ...rows].join("\n"));

test.each([
  ["oldest first", [0, 1, 2, 3, 4]],
  ["newest first", [4, 3, 2, 1, 0]],
  ["newest day first", [4, 3, 1, 2, 0]],
])("the balance proves that fees are on top, %s", async (_name, order) => {
  const { rows, balanceCheck } = await withRows(order.map((index) => ROWS[index]));
  const amounts = ["202.00", "25.50", "2.50", "8.00", "12.00"];
  expect(rows.map(({ amount }) => amount)).toEqual(order.map((index) => amounts[index]));
  expect(balanceCheck).toEqual({
    agrees: true,
    rows: [],
    message: expect.stringContaining("fees are added"),
  });
});

test("the balance proves that fees are included, and shows a missing row in either order", async () => {
  const included = await withRows([
    "2026-11-07,Hotel,-200.00,2.00,800.00",
    "2026-11-09,Taxi,-25.00,0.50,775.00",
  ]);
  expect(included).toMatchObject({
    rows: [{ amount: "200.00" }, { amount: "25.00" }],
    balanceCheck: { agrees: true },
  });
  const short = ROWS.toSpliced(2, 1);
  expect((await withRows(short)).balanceCheck).toMatchObject({ agrees: false, rows: [4] });
  expect((await withRows(short.toReversed())).balanceCheck).toMatchObject({ agrees: false, rows: [3] });
  expect((await withRows([ROWS[0]])).balanceCheck).toBeUndefined();
});

test.each([
  ["currency", "Datum;Empfänger;Betrag\n14.11.2026;Bahn;-30,00", false, { currency: "EUR" }, "30.00 EUR"],
  ["currency", "Date;Text;Amount\n2026-11-14;Bahn;-30,00 kr", false, { currency: "SEK" }, "30.00 SEK"],
  ["currency", "Date,Text,Amount\n14/11/2026,Bahn,-30.00", true, { currency: "GBP" }, "30.00 GBP"],
  ["fees", "Date,Text,Amount,Fee\n2026-11-14,Bahn,-30.00,1.00", true, { fees: "added" }, "31.00 USD"],
])("asks for %s in %j", async (option, text, asksOnDoubt, answer, money) => {
  const ask = (options) => readStatement(Buffer.from(text), options, "USD", { asksOnDoubt });
  expect(await ask({})).toMatchObject({ rows: [], questions: [{ option }] });
  expect(linesOf(await ask(answer))).toEqual([`2026-11-14 ${money} Bahn`]);
});
