import { expect, test } from "vitest";
import { linesOf, read } from "./support";

// Every row here is invented.
test.each([
  [
    "a comma in the text before the amount",
    "Date,Text,Amount\n2026-11-14,Rail,-9.00\n2026-11-15,Inn,Bar,Grill,-2.00",
    ["9.00 USD Rail", "2.00 USD Inn,Bar,Grill"],
  ],
  [
    "a comma that pushes a debit under the credits",
    "Date,Text,Category,Debit,Credit\n2026-11-14,Rail,,9.00,\n2026-11-15,Inn, Inc,,2.00,",
    ["9.00 USD Rail", "2.00 USD Inn, Inc"],
  ],
  [
    "a comma in a file with no header",
    "2026-11-14,Rail,-9.00\n2026-11-15,Inn,Bar,-2.00\n2026-11-16,Deli,-4.00",
    ["9.00 USD Rail", "2.00 USD Inn,Bar", "4.00 USD Deli"],
  ],
  [
    "a comma in the balance, and spaces around a quoted amount",
    'Date,Text,Amount,Balance\n2026-11-14,Rail,-9.00,2500.00\n2026-11-15,Inn, "-1,000.00" ,1,500.00',
    ["9.00 USD Rail", "1000.00 USD Inn"],
  ],
  [
    "a text that starts with a quoted word",
    'Date;Text;Amount\n2026-11-14;"Luna" Cafe;-9.00\n2026-11-15;Inn;-2.00',
    ['9.00 USD "Luna" Cafe', "2.00 USD Inn"],
  ],
  [
    "a summary with as many known words as the header",
    "Currency,Credits,Debits\nUSD,0.00,9.00\nDate,Description,Category,Amount\n2026-11-14,Rail,Travel,-9.00",
    ["9.00 USD Rail"],
  ],
  [
    "the card's name in the payee's place",
    "Date,Payee,Memo,Amount\n2026-11-14,Acme Visa Debit USD,Rail,-9.00\n2026-11-15,Visa Debit Inn,Room,-2.00",
    ["9.00 USD Rail", "2.00 USD Visa Debit Inn"],
  ],
  [
    "particulars beside details",
    "Details,Particulars,Amount,Date\nRail,Ticket,-9.00,2026-11-14\nInn,Room,-2.00,2026-11-15",
    ["9.00 USD Rail", "2.00 USD Inn"],
  ],
  [
    "a row with only a fee among negative debits",
    "Date,Text,Money In,Money Out,Fee,Balance\n2026-11-14,Rail,,-9.00,-1.00,90.00\n2026-11-15,Plan,,,-2.00,88.00\n2026-11-16,Pay,5.00,,,93.00",
    ["10.00 USD Rail", "2.00 USD Plan", "-5.00 USD Pay"],
  ],
  [
    "the payer of money that came in",
    "Date,Payer,Payee,Debit,Credit\n2026-11-14,,Rail,9.00,\n2026-11-15,,Inn,2.00,\n2026-11-16,Client,Ann Lee,,5.00",
    ["9.00 USD Rail", "2.00 USD Inn", "-5.00 USD Client"],
  ],
  [
    "a first description that says only how",
    "Date,Description 1,Description 2,Amount\n2026-11-14,e-Transfer sent,Rail,-9.00\n2026-11-15,Card purchase - 12,Inn,-2.00",
    ["9.00 USD Rail", "2.00 USD Inn"],
  ],
  [
    "debits and credits from the bank's side",
    "Date,Text,DR,CR,Balance\n2026-11-14,Rail,,9.00,91.00\n2026-11-15,Inn,,2.00,89.00\n2026-11-16,Refund,5.00,,94.00",
    ["9.00 USD Rail", "2.00 USD Inn", "-5.00 USD Refund"],
  ],
  [
    "a card whose debits raise its balance",
    "Date,Text,DR,CR,Balance\n2026-11-14,Rail,9.00,,9.00\n2026-11-15,Inn deposit,2.00,,11.00\n2026-11-16,Rail,,5.00,6.00",
    ["9.00 USD Rail", "2.00 USD Inn deposit", "-5.00 USD Rail"],
  ],
  [
    "account numbers in the parties' places",
    "Date,Payer,Payee,Memo,Debit,Credit\n2026-11-14,,5050-1055,Rail,9.00,\n2026-11-15,,Ref: 12345678,Inn,2.00,\n2026-11-16,11 22 33-4,,Client,,5.00",
    ["9.00 USD Rail", "2.00 USD Inn", "-5.00 USD Client"],
  ],
  [
    "a number where the row has no other text",
    "Date,Payee,Amount\n2026-11-14,5050-1055,-9.00\n2026-11-15,76,-2.00",
    ["9.00 USD 5050-1055", "2.00 USD 76"],
  ],
])("reads %s", async (_, text, lines) => {
  const reading = await read(text);
  expect(reading).toMatchObject({ questions: [], skipped: [] });
  expect(linesOf(reading).map((line) => line.slice(11))).toEqual(lines);
});

test("joins a date that has a column for each part", async () => {
  const reading = await read("Month,Day,Year,Description,Amount\n11,3,2026,Rail,-9.00");
  expect(linesOf(reading)).toEqual(["2026-11-03 9.00 USD Rail"]);
});

test("reads years of the Buddhist era", async () => {
  const reading = await read("Date,Description,Amount (THB)\n14/11/2569,Rail,-9.00");
  expect(linesOf(reading)).toEqual(["2026-11-14 9.00 THB Rail"]);
});

test("reads Portuguese marks, and skips a day's balance", async () => {
  const reading = await read(
    `Data;Lançamento;Detalhes;Valor (BRL);Tipo
     14/11/2026;Pix - Enviado;Rail;9,00;Saída
     15/11/2026;Pix - Recebido;Client;5,00;Entrada
     15/11/2026;Saldo do dia;;96,00;`,
  );
  expect(linesOf(reading)).toEqual(["2026-11-14 9.00 BRL Rail", "2026-11-15 -5.00 BRL Client"]);
});

test("asks for the sign of an account that mostly takes money in", async () => {
  const rows = ["Ann,5.00,BP", "Bo,6.00,BP", "Cy,7.00,BP", "Power,-9.00,DD"].map(
    (row) => `2026-11-14,${row}`,
  );
  const { questions } = await read(["Date,Payee,Amount,Type", ...rows].join("\n"));
  expect(questions.map(({ option }) => option)).toContain("spendIs");
});

test.each([
  ["14 Nov 26", "Date,Text,Amount\n14 Nov 26,Rail,-9.00"],
  ["2026/11/14", "Date,Text,Amount\n2026/11/14,Rail,-9.00"],
  ["03.11.2026", "Date,Text,Amount\n03.11.2026,Rail,-9.00"],
  ["14/11/2026", "Date,Text,Amount\n14/11/2026,Rail,-$9.00"],
  ["03/11/2026", "Date (DD/MM/YYYY),Text,Amount\n03/11/2026,Rail,-9.00"],
  ["Sort Code", "Date,Sort Code,Text,Amount\n2026-11-14,11-22-33,Rail,-9.00"],
  ["Chequing", "Date,Account,Text,Amount\n2026-11-14,Chequing,Rail,-9.00"],
  ["1,20,000.00", 'Date,Text,Amount,Balance\n2026-11-14,Rail,-9.00,"1,20,000.00"'],
  ["RAIL OTTAWA ON", "Date,Text,Amount\n2026-11-14,RAIL OTTAWA ON,-9.00"],
  ["Rail 800 JPY (NZ$9.00)", "Date,Text,Amount\n2026-11-14,Rail 800 JPY (NZ$9.00),-9.00"],
])("doubts that a file with %s is in US dollars", async (trait, text) => {
  expect((await read(text)).questions).toEqual([
    { option: "currency", message: expect.stringContaining(`"${trait}"`) },
  ]);
});

test("does not doubt a US card with a purchase abroad", async () => {
  const reading = await read(
    `Date,Description,Amount
     11/14/2026,DELI DOVER DE,-$9.00
     11/15/2026,INN LONDON GB,-$13.00
     11/16/2026,RAIL GBP 10.00,-$13.00`,
  );
  expect(reading).toMatchObject({ questions: [], assumedCurrency: "USD" });
});
