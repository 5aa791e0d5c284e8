import { expect, test } from "vitest";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { toMinor } from "@/lib/money/amount";
import { readPublicFile } from "../../support/public-files";

test.for([
  ["toronto-pcard-2017-11.xlsx", 4823, 125962567, "CAD", 1275],
  ["dwp-epcs-2017-07.csv", 5, 259020, "GBP", 0],
  ["capitalone.csv", 2, 0, "USD", 0],
  ["schwab-checking.csv", 4, 21527, "USD", 0],
  ["gls.csv", 1, 9876, "EUR", 0],
  ["anzcc.ofx", 1, 550, "AUD", 0],
  ["checking.ofx", 3, 5950, "USD", 0],
] as const)("%s needs no options", async ([name, count, cents, currency, left], { skip }) => {
  const { rows, skipped } = await readStatement(readPublicFile(`statements/${name}`, skip), {}, "USD");
  expect(rows).toHaveLength(count);
  expect(rows.reduce((sum, row) => sum + toMinor(row), 0)).toBe(cents);
  expect(new Set(rows.map((row) => row.currency))).toEqual(new Set([currency]));
  expect(skipped).toHaveLength(left);
});

test("ingesp.csv has its sign in its words, and balances that do not add up", async ({ skip }) => {
  const { rows, balanceCheck } = await readStatement(
    readPublicFile("statements/ingesp.csv", skip),
    {},
    "EUR",
  );
  expect(balanceCheck.agrees).toBe(false);
  expect(rows).toHaveLength(10);
  expect(rows.reduce((sum, row) => sum + toMinor(row), 0)).toBe(-35021);
});
