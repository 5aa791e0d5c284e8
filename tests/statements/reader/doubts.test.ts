import { expect, test } from "vitest";
import { statementOptionsSchema } from "@/lib/intake/statements/options";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { read } from "./support";

const askedIn = ({ questions }) => questions.map(({ option }) => option);
const amountsIn = ({ rows }) => rows.map(({ amount, merchant }) => `${amount} ${merchant}`);

const SIGN_MARKS = `Date,Merchant,Amount,Aina
  2026-11-02,Duka,12.00,T
  2026-11-03,Mteja,90.00,W
  2026-11-04,Hoteli,40.00,T`;

test.each([
  [
    "marks that may be signs",
    SIGN_MARKS,
    { marks: { "Aina: T": "keep", "Aina: W": "refund" } },
    ["12.00 Duka", "-90.00 Mteja", "40.00 Hoteli"],
  ],
  [
    "a type that may be a repayment",
    `Date,Merchant,Type,Amount
    2026-11-02,Deli,Purchase,12.00
    2026-11-03,Online,Payment,90.00
        2026-11-04,Hotel,Refund,40.00`,
    { marks: { "Type: Payment": "refund" } },
    ["12.00 Deli", "-90.00 Online", "-40.00 Hotel"],
  ],
  [
    "an unknown status",
    `Date,Merchant,Amount,Status
    2026-11-02,Deli,-12.00,Posted
    2026-11-03,Taxi,-9.00,Blocked`,
    { marks: { "Status: Blocked": "skip" } },
    ["12.00 Deli"],
  ],
  [
    "a word and its negation",
    `Date,Merchant,Amount,Stare
    2026-11-02,Deli,-12.00,Nedecontat
    2026-11-03,Taxi,-9.00,Decontat`,
    { marks: { "Stare: Nedecontat": "skip" } },
    ["9.00 Taxi"],
  ],
  [
    "a mark that only the newest row has",
    `Date,Merchant,Amount,Hali
    2026-11-09,Deli,-12.00,Inasubiri
    2026-11-05,Taxi,-9.00,Tayari
    2026-11-04,Hotel,-70.00,Tayari
    2026-11-01,Cafe,-4.50,Tayari`,
    { marks: { "Hali: Inasubiri": "skip" } },
    ["9.00 Taxi", "70.00 Hotel", "4.50 Cafe"],
  ],
  [
    "dated totals, and the opening balance in them",
    `Date,Merchant,Debit,Credit
    2026-11-01,Mwanzo,,100.00
    2026-11-02,Deli,12.00,
    2026-11-03,Taxi,9.50,
    2026-11-30,Jumla,21.50,
    2026-11-30,Mwisho,,78.50`,
    { marks: { "Merchant: Mwanzo": "skip", "Merchant: Jumla": "skip", "Merchant: Mwisho": "skip" } },
    ["12.00 Deli", "9.50 Taxi"],
  ],
  [
    "a second amount that differs on some rows, along with the date order",
    `Date,Merchant,Amount,Kiasi
    03/04/2026,Deli,12.00,12.00
    03/05/2026,Ramen,1500.00,10.10`,
    { columns: { amount: "Kiasi" }, dateOrder: "mdy" },
    ["12.00 Deli", "10.10 Ramen"],
  ],
  [
    "fees, along with the sign",
    `Date,Merchant,Amount,Fee
    2026-11-02,Wire,-200.00,2.00
    2026-11-03,Client,50.00,`,
    { spendIs: "negative", fees: "added" },
    ["202.00 Wire", "-50.00 Client"],
  ],
  [
    "a fee on a row with no amount",
    `Date,Merchant,Money out,Money in,Fee
    2026-11-02,Deli,12.00,,
    2026-11-03,Monthly plan,,,5.00`,
    { fees: "added" },
    ["12.00 Deli", "5.00 Monthly plan"],
  ],
  [
    "the sign of an account that mostly takes money in",
    `Date,Merchant,Amount
    2026-11-02,Acme,900.00
    2026-11-03,Globex,410.00
    2026-11-04,Card purchase Deli,-12.00
    2026-11-05,Initech,75.00`,
    { spendIs: "negative" },
    ["-900.00 Acme", "-410.00 Globex", "12.00 Card purchase Deli", "-75.00 Initech"],
  ],
  [
    "the sign of a list of customers' payments",
    "Date,Description,Amount,Customer email\n2026-11-02,Ticket,25.00,kim@example.com",
    { spendIs: "negative" },
    ["-25.00 Ticket"],
  ],
])("one round of answers settles %s", async (_, text, answers, amounts) => {
  const expected = Object.entries(answers).flatMap(([option, value]) =>
    typeof value === "string" ? option : Object.keys(value).map((name) => `${option}.${name}`),
  );
  expect(askedIn(await read(text))).toEqual(expected);
  const reading = await read(text, statementOptionsSchema.parse(answers));
  expect(amountsIn(reading)).toEqual(amounts);
  expect(await read(text, reading.options)).toEqual(reading);
});

test("spending that stands beside an empty debit column is asked about, and not left out", async () => {
  const text = "Date,Merchant,,Debit,Credit\n2026-11-02,Deli,12.00,,\n2026-11-03,Client,,,90.00";
  expect(askedIn(await read(text))).toContain("columns.amount");
  const reading = await read(text, { columns: { debit: "Column 3", credit: "Credit" } });
  expect(amountsIn(reading)).toEqual(["12.00 Deli", "-90.00 Client"]);
});

test("money in a column that was not chosen is asked about, and not left out", async () => {
  const text = `Date,Amount,Merchant,Mapato
    2026-11-02,12.00,Deli,
    2026-11-03,,Client,90.00`;
  expect(askedIn(await read(text))).toEqual(["columns.amount"]);
  const reading = await read(text, { columns: { debit: "Amount", credit: "Mapato" } });
  expect(amountsIn(reading)).toEqual(["12.00 Deli", "-90.00 Client"]);
});

test.each([
  [
    "the balance overrules a header",
    `Date,Merchant,Amount,Kiasi,Balance
    2026-11-02,Ramen,-1500.00,-10.10,89.90
    2026-11-03,Metro,-300.00,-2.00,87.90
    2026-11-04,Hotel,-9000.00,-60.50,27.40`,
    ["10.10 Ramen", "2.00 Metro", "60.50 Hotel"],
  ],
  [
    "the balance finds a fee under an unknown header",
    `Date,Merchant,Amount,Ada,Balance
    2026-11-02,Deli,-10.00,,490.00
    2026-11-03,Wire,-200.00,2.00,288.00
    2026-11-04,Taxi,-8.00,,280.00`,
    ["10.00 Deli", "202.00 Wire", "8.00 Taxi"],
  ],
  [
    "holders and categories are no marks",
    `Date,Merchant,Cardholder,Category,Amount
    2026-11-02,Deli,Ann,Food,12.00
    2026-11-03,Cafe,Bo,Food,4.00
    2026-11-04,Taxi,Ann,Travel,9.00`,
    ["12.00 Deli", "4.00 Cafe", "9.00 Taxi"],
  ],
  [
    "of two descriptions, one says only how it was paid",
    `Date,Description 1,Description 2,Amount
    2026-11-02,IDP PURCHASE 12,DELI,-12.00
    2026-11-03,MISC PAYMENT,PHONE CO,-40.00`,
    ["12.00 DELI", "40.00 PHONE CO"],
  ],
])("nothing is asked where %s", async (_, text, amounts) => {
  expect(amountsIn(await read(text))).toEqual(amounts);
});

test.each([
  ["a decimal comma", "Date;Text;Amount\n2026-11-14;Bahn;-30,00"],
  ["its language", "Tarehe,Maelezo,Kiasi\n2026-11-14,Duka,-30.00"],
  ["its script", "2026-11-14,コンビニ,-30.00"],
  ["an IBAN", "Date,Payee,Their account,Amount\n2026-11-14,Bahn,DE89370400440532013000,-30.00"],
  ["the day first", "Date,Payee,Amount\n14/11/2026,Bahn,-30.00"],
])("a file with %s does not become USD, whatever else a program says", async (_, text) => {
  expect(askedIn(await read(text, { spendIs: "negative" }))).toEqual(["currency"]);
  expect((await read(text, { currency: "CHF" })).rows).toMatchObject([{ amount: "30.00", currency: "CHF" }]);
});

test("a program that gives the sign is not asked about marks that could be signs", async () => {
  expect((await read(SIGN_MARKS, { spendIs: "positive" })).rows).toHaveLength(3);
});

test("an answer about one mark leaves the others open", async () => {
  expect(askedIn(await read(SIGN_MARKS, { marks: { "Aina: W": "refund" } }))).toEqual(["marks.Aina: T"]);
});

test("a remembered mark holds in a month that has no other", async () => {
  const file = Buffer.from("Date,Merchant,Amount,Aina\n2026-12-03,Mteja,90.00,W");
  const recall = async () => ({ marks: { "Aina: W": "refund" } });
  const reading = await readStatement(file, {}, "USD", { recall });
  expect(amountsIn(reading)).toEqual(["-90.00 Mteja"]);
  expect(reading.remembered).toEqual(["marks"]);
});

test("a payment above the header is listed as skipped", async () => {
  const { rows, skipped } = await read(`Held payments
    2026-11-05,Cafe,-4.00
    Date,Merchant,Amount
    2026-11-02,Deli,-12.00`);
  expect(rows).toHaveLength(1);
  expect(skipped).toEqual([{ row: 2, reason: expect.stringContaining("above the header") }]);
});

test("sections with fewer columns are read under their own headers", async () => {
  const { rows, skipped } = await read(`Posted,Description,Debit,Credit
    2026-11-01,Repayment,,50.00
    Purchase date,Posted,Description,Debit,Credit,Currency
    2026-11-02,2026-11-04,Deli,12.00,,USD
    Posted,Description,Debit,Credit
    2026-11-30,Annual charge,9.00,`);
  expect(rows.map(({ date, amount, merchant }) => `${date} ${amount} ${merchant}`)).toEqual([
    "2026-11-01 -50.00 Repayment",
    "2026-11-02 12.00 Deli",
    "2026-11-30 9.00 Annual charge",
  ]);
  expect(skipped.map(({ row }) => row)).toEqual([3, 5]);
});
