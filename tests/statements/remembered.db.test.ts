import { expect, test } from "vitest";
import { listCardLines } from "@/lib/expenses/cards/card-lines";
import { importStatement, previewStatement, summariseStatement } from "@/lib/expenses/cards/import-statement";
import { undoImport } from "@/lib/expenses/cards/imports";
import { importCompanyStatement } from "@/lib/expenses/company-cards/import-company-statement";
import { db } from "@/lib/platform/database/database";
import { createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

useDatabase();
const company = remembered(createCompany);

const csv = (...lines) => new File([lines.join("\n")], "card.csv");
const month = (number) =>
  csv(
    "Date,Card,Merchant,Amount",
    `03/0${number}/2026,1234,Cabs,-18.00`,
    `04/0${number}/2026,1234,Acme,5.00`,
  );
const ANSWERS = { dateOrder: "dmy", spendIs: "negative", currency: "GBP" };
const asked = async (person, file, options) =>
  (await summariseStatement(person, { file, options })).questions.map(({ option }) => option);
const own = (person, file, options) => importStatement(person, { file, options, paidBy: "employee" });

test("answers are remembered from an import, for its importer alone, until changed, forgotten or undone", async () => {
  const { employee, colleague } = await company();
  await previewStatement(employee, { file: month(5), options: ANSWERS });
  expect(await asked(employee, month(6))).toEqual(["dateOrder", "spendIs"]);

  const first = await own(employee, month(5), ANSWERS);
  expect(await previewStatement(employee, { file: month(6) })).toMatchObject({
    rows: [{ date: "2026-06-03", amount: "18.00", currency: "GBP" }, { amount: "-5.00" }],
    remembered: ["dateOrder", "spendIs", "currency"],
  });
  expect(await asked(colleague, month(6))).toEqual(["dateOrder", "spendIs"]);
  expect(await asked(employee, month(6), { forget: true })).toEqual(["dateOrder", "spendIs"]);

  const second = await own(employee, month(6), { currency: "EUR" });
  const next = async () => (await previewStatement(employee, { file: month(7) })).options;
  expect(await next()).toMatchObject({ ...ANSWERS, currency: "EUR" });
  await undoImport(employee, second.id);
  expect(await next()).toMatchObject(ANSWERS);
  await undoImport(employee, first.id);
  expect(await asked(employee, month(7))).toEqual(["dateOrder", "spendIs"]);
});

test("finance's answers are remembered too, and yield to what a file proves", async () => {
  const { finance } = await company();
  await importCompanyStatement(finance, { file: month(5), options: ANSWERS });
  expect(await importCompanyStatement(finance, { file: month(6) })).toMatchObject({ added: 2 });
  const other = csv("Date,Card,Merchant,Amount", "07/14/2026,1234,Cabs,18.00");
  expect((await previewStatement(finance, { file: other })).rows).toMatchObject([
    { date: "2026-07-14", amount: "18.00" },
  ]);
});

test("rows that 0.1.0 stored with another merchant, sign or currency, or without their fee, are not added again", async () => {
  const { employee } = await company();
  const stored = (day, amount, currency, merchant) => ({
    ...{ personId: employee.id, paidBy: "employee", open: true },
    ...{ date: new Date(`2026-11-${day}`), amount, currency, merchant },
  });
  await db().cardLine.createMany({
    data: [
      stored(14, 780, "EUR", "LOTTE"),
      stored(15, 20000, "EUR", "LOTTE"),
      stored(16, 500, "USD", "Books"),
    ],
  });
  const file = csv(
    "Date,Name,Description,Amount,Fee,Currency,Balance",
    "2026-11-14,LOTTE,Baker,-7.80,0.00,EUR,1000.00",
    "2026-11-15,LOTTE,Hotel,-200.00,2.00,EUR,798.00",
    "2026-11-16,LOTTE,Books,5.00,0.00,EUR,803.00",
    "2026-11-17,LOTTE,Tram,-3.00,0.00,EUR,800.00",
  );
  expect(await own(employee, file)).toMatchObject({
    added: 1,
    alreadyThere: 3,
    balanceCheck: { agrees: true },
  });
  expect(await own(employee, file)).toMatchObject({ added: 0 });
  expect((await listCardLines(employee, {})).items).toHaveLength(4);
});
