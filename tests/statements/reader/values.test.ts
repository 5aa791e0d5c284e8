import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { lastDigits } from "@/lib/intake/statements/card-number";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { toDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { makeStatement } from "../../support/make-statement";
import { linesOf, read } from "./support";

const HEADER = ["Date", "Merchant", "Amount"];
const csv = (...rows: string[][]) => Papa.unparse([HEADER, ...rows], { quotes: true });

test.each([
  "2024-03-05T23:30:00-08:00",
  "2024/3/5 11:30 PM",
  "20240305",
  "05MAR24",
  "March 5th, 2024",
  "Tue, 5 Mar 2024 10:00:00 GMT",
  "5 de marzo de 2024",
  "5 mars 2024",
  "5 thg 3, 2024",
  "2024年3月5日",
  "45356",
])("reads the date %s", async (date) => {
  expect((await read(csv([date, "A", "1.00"]), { currency: "USD" })).rows[0]?.date).toBe("2024-03-05");
});

test.each([
  ["(1,234.50)", "-1234.50 USD"],
  ["1.234,50-", "-1234.50 USD"],
  ["−€ 1 234,5", "-1234.50 EUR"],
  ["CHF 1’234.50", "1234.50 CHF"],
  ["1,23,456.00 INR", "123456.00 INR"],
  ["150.000 ₫", "150000 VND"],
  ["R$ 5,00", "5.00 BRL"],
  ["C$5.00", "5.00 CAD"],
  ["4.9800000000000004", "4.98 USD"],
  ["1,029.1199999999999", "1029.12 USD"],
  [".50DR", "0.50 USD"],
])("reads the amount %s", async (amount, expected) => {
  const reading = await read(csv(["2024-03-05", "A", amount]), { spendIs: "positive", currency: "USD" });
  expect(linesOf(reading)).toEqual([`2024-03-05 ${expected} A`]);
});

test("reads $ as the dollar that is expected", async () => {
  expect((await read(csv(["2024-03-05", "A", "$5.00"]), { currency: "AUD" })).rows[0]?.currency).toBe("AUD");
});

test("gives each row that it leaves out a reason", async () => {
  const { rows, skipped } = await read(`Date,Merchant,Amount,Currency,Status
    2024-03-05,A,5.00,EUR,
    2024-03-05,A,5.00,EUR,
    ,Total,10.00,,
    2024-02-30,A,5.00,EUR,
    1989-12-31,A,5.00,EUR,
    2024-03-05,A,about 5,EUR,
    2024-03-05,A,0.00,EUR,
    2024-03-05,A,5.50,JPY,
    2024-03-05,A,5.00,DEM,
        2024-03-05,A,,EUR,
    2024-03-05,A,5.00,EUR,Declined
    2024-03-05,Closing balance,5.00,EUR,`);
  expect(rows.map(({ row }) => row)).toEqual([2, 3]);
  const causes = [
    "no date",
    "02-30",
    "1989",
    "about 5",
    "zero",
    "no decimal",
    "DEM",
    "no amount",
    "Declined",
    "balance",
  ];
  expect(skipped).toEqual(
    causes.map((cause, at) => ({ row: at + 4, reason: expect.stringContaining(cause) })),
  );
});

test("cuts a merchant to text that can be stored", async () => {
  const { rows } = await read(csv(["2024-03-05", ` A\0B${"x".repeat(196)}😀 and more`, "5.00"]));
  expect(rows[0]?.merchant).toBe(`A B${"x".repeat(196)}`);
});

test("reads a workbook's table past a cover sheet, and names a sheet that it leaves", async () => {
  const data = [HEADER, ["2024-03-05", "A", 0.1 + 0.2]];
  const sheets = [
    { sheet: "Cover", data: [["Card report"]] },
    { sheet: "March", data },
    { sheet: "April", data },
  ];
  const reading = await readStatement(await writeXlsxFile(sheets).toBuffer(), {}, "USD");
  expect(linesOf(reading)).toEqual(["2024-03-05 0.30 USD A"]);
  expect(reading.skipped).toEqual([{ row: 1, reason: expect.stringContaining('"April" was not read') }]);
});

test("reads any locale's dates and amounts rightly, or asks", async () => {
  const transaction = fc.record({
    date: fc.date({ min: new Date("1990-01-01"), max: new Date("2089-12-31"), noInvalidDate: true }),
    minor: fc.integer({ min: -99_999_999, max: 99_999_999 }).filter(Boolean),
  });
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(transaction, { minLength: 1, maxLength: 6 }),
      fc.constantFrom(
        "en-US",
        "en-GB",
        "en-IN",
        "de",
        "de-CH",
        "fr",
        "es",
        "it",
        "nl",
        "pt",
        "pl",
        "sv",
        "vi",
      ),
      fc.constantFrom("short", "medium", "long", "full"),
      fc.constantFrom("EUR", "JPY", "KWD"),
      async (transactions, locale, dateStyle, currency) => {
        const money = new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay: "code" });
        const days = new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" });
        const expected = transactions.map(({ date, minor }) => ({
          date,
          amount: toDecimal(minor, currencyOf(currency)),
        }));
        const text = csv(
          ...expected.map(({ date, amount }) => [days.format(date), "A", money.format(Number(amount))]),
        );
        const reading = await read(text, { spendIs: "positive" });
        if (reading.questions.some(({ option }) => option === "dateOrder" || option === "decimalMark"))
          return;
        answered += 1;
        expect(linesOf(reading)).toEqual(
          expected.map(({ date, amount }) => `${date.toISOString().slice(0, 10)} ${amount} ${currency} A`),
        );
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(answered).toBeGreaterThan(250);
});

test("accounts for every row, whatever it holds", async () => {
  const cell = (usual: string) => fc.oneof(fc.constant(usual), fc.string());
  const options = {
    columns: { date: "Date", merchant: "Merchant", amount: "Amount" },
    dateOrder: "dmy",
    spendIs: "positive",
    decimalMark: ".",
  } as const;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell("05/03/2024"), fc.string(), cell("5.00")), { minLength: 1 }),
      async (data) => {
        const { rows, skipped } = await read(csv(["05/03/2024", "A", "1"], ...data), options);
        const filled = data.flatMap((cells, index) => (cells.join("").trim() ? [index + 3] : []));
        expect([...rows, ...skipped].map(({ row }) => row).sort((a, b) => a - b)).toEqual([2, ...filled]);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test("reads the same long statement from each format, and lets other work run", async () => {
  const readings = [];
  for (const format of ["csv", "xlsx", "ofx"] as const) {
    const bytes = await makeStatement(format, 3000);
    let otherWorkRan = false;
    setImmediate(() => (otherWorkRan = true));
    const { rows } = await readStatement(bytes, {}, "EUR");
    expect(otherWorkRan).toBe(true);
    readings.push(rows.map(({ row: _, ...transaction }) => transaction));
  }
  expect(readings[0]).toHaveLength(3000);
  expect(readings[1]).toEqual(readings[0]);
  expect(readings[2]).toEqual(readings[0]);
});

test.each(["**** 1234", "XXXX-1234", "1234.0", "1.234,00"])("the card number %j ends in 1234", (written) =>
  expect(lastDigits(written)).toBe("1234"),
);

test("no more than six digits of a whole card number are kept", () => {
  expect(lastDigits("4,111,111,111,111,234")).toBe("111234");
});
