import { expect, test } from "vitest";
import { statementOptionsSchema } from "@/lib/intake/statements/options";
import { linesOf, read } from "./support";

const HEADER = "Date,Merchant,Amount\n";

test.each([
  ["dateOrder", "01/02/2024", `${HEADER}01/02/2024,A,5.00`, { dateOrder: "mdy" }, "2024-01-02 5.00 USD A"],
  [
    "dateOrder",
    "01/14/2024",
    `${HEADER}13/01/2024,A,5.00\n01/14/2024,B,5.00`,
    { dateOrder: "dmy" },
    "2024-01-13 5.00 USD A",
  ],
  [
    "spendIs",
    "5.00",
    `${HEADER}2024-01-02,A,5.00\n2024-01-02,B,-6.00`,
    { spendIs: "negative" },
    "2024-01-02 -5.00 USD A",
  ],
  [
    "spendIs",
    "-5.00",
    `${HEADER}2024-01-02,Refund,-5.00`,
    { spendIs: "positive" },
    "2024-01-02 -5.00 USD Refund",
  ],
  [
    "spendIs",
    "5.00",
    "Date,Merchant,Amount,Balance\n2024-01-02,A,5.00,9.00",
    { spendIs: "positive" },
    "2024-01-02 5.00 USD A",
  ],
  ["decimalMark", "1.234", `${HEADER}2024-01-02,A,1.234`, { decimalMark: "," }, "2024-01-02 1234.00 USD A"],
  [
    "columns.amount",
    "6.00",
    "2024-01-02,Shop,5.00,6.00",
    { columns: { amount: "column 4" } },
    "2024-01-02 6.00 USD Shop",
  ],
  [
    "columns.date",
    "2024-01-03",
    "2024-01-02,2024-01-03,Shop,5.00",
    { columns: { date: "Column 2" } },
    "2024-01-03 5.00 USD Shop",
  ],
  [
    "columns.merchant",
    "Paris",
    "2024-01-02,Shop,Paris,5.00",
    { columns: { merchant: "Column 2" } },
    "2024-01-02 5.00 USD Shop",
  ],
  [
    "columns.merchant",
    "Posted",
    "Date,Status,Amount\n2024-01-02,Posted,5.00",
    { columns: { merchant: "Status" } },
    "2024-01-02 5.00 USD Posted",
  ],
] as const)("asks for %s, showing %s", async (option, example, text, answer, line) => {
  expect(await read(text)).toMatchObject({
    rows: [],
    questions: [{ option, message: expect.stringContaining(example) }],
  });
  expect(linesOf(await read(text, answer))[0]).toBe(line);
});

test("asks again when the chosen column is not in the file", async () => {
  const { questions } = await read(`${HEADER}2024-01-02,A,5.00`, { columns: { amount: "Total" } });
  expect(questions).toEqual([
    { option: "columns.amount", message: expect.stringContaining('no column "Total"') },
  ]);
});

test("takes the date order from a header that states it", async () => {
  expect(linesOf(await read("Date (DD/MM/YYYY),Merchant,Amount (USD)\n01/02/2024,A,5"))).toEqual([
    "2024-02-01 5.00 USD A",
  ]);
});

test("refuses options that mean nothing", () => {
  expect(statementOptionsSchema.parse({ currency: "eur" })).toEqual({ currency: "EUR" });
  for (const options of [{ currency: "ABC" }, { dateOrder: "ymd" }, { columns: { total: "Total" } }]) {
    expect(statementOptionsSchema.safeParse(options).success).toBe(false);
  }
});
