import { expect, test } from "vitest";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { read } from "./support";

const moneyIn = ({ rows }) => rows.map(({ amount, currency }) => `${amount} ${currency}`);
const csv = (header, ...rows) =>
  [`Date,Merchant,${header}`, ...rows.map((row, index) => `2026-11-1${index},Shop ${index},${row}`)].join(
    "\n",
  );

test.each([
  ["the header says cents", csv("amount_cents", 1250, 5), ["12.50 USD", "0.05 USD"]],
  [
    "each currency has its own minor unit",
    csv("Amount (minor units),Currency", "1250,EUR", "1250,JPY", "1250,KWD"),
    ["12.50 EUR", "1250 JPY", "1.250 KWD"],
  ],
  [
    "the balance moves by a hundredth",
    csv("Amount,Balance", "-1250,87.50", "-300,84.50", "-2000,64.50"),
    ["12.50 USD", "3.00 USD", "20.00 USD"],
  ],
  [
    "fees and balances are in cents too",
    csv("amount_cents,fee,balance", "-1250,0,8750", "-300,25,8425", "-2000,0,6425"),
    ["12.50 USD", "3.25 USD", "20.00 USD"],
  ],
  [
    "the balance moves by whole amounts",
    csv("Amount,Balance", "-1251,987.50", "-333,654.50"),
    ["1251.00 USD", "333.00 USD"],
  ],
  [
    "the amounts are small",
    csv("Amount", 12, 45, 1337, 8),
    ["12.00 USD", "45.00 USD", "1337.00 USD", "8.00 USD"],
  ],
  ["the amounts are round", csv("Amount", 1200, 250), ["1200.00 USD", "250.00 USD"]],
  ["the amounts are yen", csv("Amount,Currency", "1251,jpy", "899,jpy"), ["1251 JPY", "899 JPY"]],
  ["the amounts are dong", csv("Amount (VND)", 125500, 89000), ["125500 VND", "89000 VND"]],
  ["the amounts are forints", csv("Amount (HUF)", 1251, 899), ["1251.00 HUF", "899.00 HUF"]],
])("nothing is asked where %s", async (_, text, money) => {
  const reading = await read(text);
  expect(moneyIn(reading)).toEqual(money);
  expect(reading.balanceCheck?.agrees).not.toBe(false);
  expect(await read(text, reading.options)).toEqual(reading);
});

test.each([
  ["uneven hundreds and thousands", csv("Amount", 1200, 899)],
  ["a program's currency code", csv("amount,currency", "1200,usd", "900,usd")],
])("%s may be cents, and the answer is remembered", async (_, text) => {
  expect((await read(text)).questions).toEqual([
    { option: "amountUnit", message: expect.stringContaining("1200") },
  ]);
  expect(moneyIn(await read(text, { amountUnit: "major" }))[0]).toBe("1200.00 USD");
  const recall = async () => ({ amountUnit: "minor" });
  const reading = await readStatement(Buffer.from(text), {}, "USD", { recall });
  expect(moneyIn(reading)[0]).toBe("12.00 USD");
  expect(reading.remembered).toEqual(["amountUnit"]);
});

test("whole amounts name their unit, so that the screen offers the other", async () => {
  expect((await read(csv("Amount", 450, 375))).options.amountUnit).toBe("major");
});

test("a layout that was in cents stays so in a month of small, round amounts", async () => {
  const recall = async () => ({ amountUnit: "minor" });
  const reading = await readStatement(Buffer.from(csv("Amount", 500)), {}, "USD", { recall });
  expect(moneyIn(reading)).toEqual(["5.00 USD"]);
});

test.each([
  [csv("Amount", "5.00"), "CAD"],
  [csv("Amount", "$5.00"), "CAD"],
  ["<OFX><STMTRS><STMTTRN><DTPOSTED>20261114<TRNAMT>-5.00</STMTTRN></STMTRS></OFX>", "CAD"],
  [csv("Amount", "€5.00"), undefined],
  [csv("Amount (CAD)", "5.00"), undefined],
])("the currency assumed for %j is %s", async (text, assumed) => {
  const { rows, assumedCurrency } = await read(text, {}, "CAD");
  expect([rows.length, assumedCurrency]).toEqual([1, assumed]);
});
