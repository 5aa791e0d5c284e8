import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { getDraft } from "@/lib/expenses/drafts/drafts";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { getReceipt } from "@/lib/expenses/receipts/get-receipt";
import { fileItems } from "@/lib/expenses/unfiled/file-items";
import { db } from "@/lib/platform/database/database";
import { useCompany } from "../policy/support";
import { charge, DAY, flagsOf } from "../support/cards";
import { line, submit } from "../support/company";
import { readReceipt, unfiledOf } from "./support";

const people = useCompany();
const snap = (merchant, total, currency, date = DAY) =>
  readReceipt(people.employee, merchant, total, { currency, date });
const likely = async (id) => (await getReceipt(people.employee, id)).likelyCurrency;

async function filed(id) {
  const draft = await fileItems(people.employee, { draftId: randomUUID(), receiptIds: [id] });
  return (await getDraft(people.employee, draft.id)).content.lines[0];
}

async function withTax(id, tax) {
  const { reading } = await db().receipt.findUnique({ where: { id } });
  await db().receipt.update({ where: { id }, data: { reading: { ...reading, tax } } });
  return id;
}

test("a reading from 0.1.0 opens, and its blank currency stays blank and cannot be submitted", async () => {
  const id = await snap("Bistro", "50.00", null);
  expect((await getReceipt(people.employee, id)).reading).toMatchObject({
    tax: null,
    taxRates: [],
    marks: [],
  });
  const { amount, currency } = await filed(id);
  expect([amount, currency]).toEqual(["50.00", ""]);
  await expect(submit(people.employee, line(amount, { currency }))).rejects.toMatchObject({ status: 422 });
});

test("that day's receipts give the currency only while they agree, and it can hold the total", async () => {
  const id = await snap("Bistro", "50.50", null);
  await readReceipt(people.colleague, "Tram", "2.00", { currency: "CHF" });
  await snap("Metro", "2.00", "GBP", "2026-03-15");
  expect(await likely(id)).toBeUndefined();
  await snap("Museum", "12.00", "EUR");
  expect(await filed(id)).toMatchObject({ currency: "EUR", currencyFrom: "same_day" });
  await snap("Airport taxi", "40.00", "USD");
  expect(await likely(id)).toBeUndefined();

  await snap("Ramen", "900", "JPY", "2026-02-01");
  expect(await likely(await snap("Lounge", "12.50", null, "2026-02-01"))).toBeUndefined();
});

test("earlier expenses at the merchant give it, unless that day's receipts disagree, and only to the owner", async () => {
  await submit(people.employee, line("9", { merchant: "BISTRO", currency: "EUR" }));
  const id = await snap("Bistro", "1500.00", null);
  expect(await likely(id)).toEqual({ code: "EUR", source: "merchant" });
  await submit(people.employee, line("1500", { receiptIds: [id] }));
  expect((await getReceipt(people.manager, id)).likelyCurrency).toBeUndefined();
  await snap("Tram", "2.00", "CHF");
  expect(await likely(id)).toBeUndefined();
});

test("a card transaction gives it for the same amount, and not for one that may have been converted", async () => {
  const [same, other] = [await snap("Diner", "20.00", null), await snap("Bistro", "50.00", null)];
  await charge(people.employee, "employee", "DINER", "20.00");
  await charge(people.employee, "employee", "BISTRO", "54.00");
  expect([await likely(same), await likely(other)]).toEqual([{ code: "USD", source: "card" }, undefined]);
  expect(await filed(await withTax(same, "1.50"))).toMatchObject({ amount: "20.00", tax: "1.50" });
  expect(await filed(await withTax(other, "5.00"))).toMatchObject({
    amount: "54.00",
    currency: "USD",
    tax: "",
  });
});

test("matching converts a receipt from the currency that the evidence points to", async () => {
  await setRate(people.finance, { date: DAY, currency: "JPY", rate: "0.0065" });
  await snap("Sushi Zen", "6500", null);
  await charge(people.employee, "employee", "SUSHI ZEN", "42.50");
  expect(await unfiledOf(people.employee)).toEqual(["SUSHI ZEN", "Sushi Zen"]);
  await snap("Metro", "200", "JPY");
  expect(await unfiledOf(people.employee)).toEqual(["Metro", "SUSHI ZEN + Sushi Zen"]);
});

test("a credit note is filed as a refund with its tax, and is flagged if claimed as spending", async () => {
  const id = await withTax(await snap("Hotel", "-107.00", "USD"), "-7.00");
  expect(await filed(id)).toMatchObject({ amount: "-107.00", tax: "-7.00", currency: "USD" });
  expect(flagsOf(await submit(people.employee, line("107", { receiptIds: [id] })))).toEqual([
    "receipt_mismatch",
  ]);
});
