import { expect, test } from "vitest";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { reopenRequest } from "@/lib/expenses/commands/reopen-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { describeNotification } from "@/lib/notifications/describe-notification";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { countWaiting } from "@/lib/notifications/store";
import { warningsFor } from "@/lib/notifications/warnings";
import { letterOf } from "@/lib/notifications/write-letter";
import { listDepartments, saveDepartment } from "@/lib/org/company/lists";
import { forReader } from "@/lib/platform/call-locale";
import { db } from "@/lib/platform/database/database";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { charge } from "../support/cards";
import {
  answer,
  createCompany,
  historyOf,
  inboxOf,
  kindsOf,
  line,
  submit,
  TWO_STEP_RULES,
} from "../support/company";
import { useDatabase } from "../support/database";
import { itemsOf, readReceipt } from "../unfiled/support";
import { remembered } from "../workflow/rows";

useDatabase();
const company = remembered(createCompany);

const meal = (amount, extra) => line(amount, { category: "Meals", ...extra });
const labelsFor = async (person) =>
  (await inboxOf(person)).map(({ concerns }) => concerns.map(({ label }) => label));
const noticesOf = async (person) => (await listNotifications(person, {})).items;

test("a request looks fine only once its receipt has been read, and agrees", async () => {
  const { employee, manager } = await company();
  const id = await readReceipt(employee, "Shop", "1500.00");
  await submit(employee, [line("1500", { receiptIds: [id] })]);
  const onceRead = async (readingStatus, reading) => {
    await db().receipt.update({ where: { id }, data: { readingStatus, reading } });
    return labelsFor(manager);
  };
  expect(await onceRead("pending", {})).toEqual([["Receipt not read yet"]]);
  expect(await onceRead("failed")).toEqual([["Receipt could not be read"]]);
  expect(await onceRead("done", { merchant: "Shop" })).toEqual([["Receipt could not be read"]]);
  expect(await onceRead("done", { total: "150.00" })).toEqual([["Differs from receipt"]]);
  expect(await onceRead("done", { total: "1500.00" })).toEqual([[]]);
});

test("an unusual amount is found, and forces a review only if the policy says so", async () => {
  const { employee, priya, colleague, manager, admin } = await company();
  await submit(employee, [...["18", "20", "22", "25"].map((amount) => meal(amount))]);
  expect(kindsOf(await submit(employee, [meal("300", { merchant: "Osteria" })]))).toEqual([]);
  expect(kindsOf(await submit(employee, [meal("66")]))).toEqual([]);
  const unusual = await submit(employee, [meal("90")]);
  expect([unusual.status, kindsOf(unusual)]).toEqual(["approved", ["unusual_amount"]]);

  // Priya has no history, so her department's counts. Colin's department has none either.
  expect((await submit(priya, [meal("1200", { merchant: "Osteria" })])).findings[0].evidence).toBe(
    "Osteria is 48 times what the department usually spends on Meals",
  );
  expect(kindsOf(await submit(colleague, [meal("1200")]))).toEqual([]);

  await publishPolicy(admin, { rules: TWO_STEP_RULES, reviewFindings: ["unusual_amount"] });
  const held = await submit(employee, [
    meal("200", { merchant: "osteria" }),
    meal("5", { merchant: "Kiosk" }),
  ]);
  expect(held.question).toBe("Amount $205.00 is flagged “Unusual amount”. Do you approve?");
  expect((await getRequest(manager, held.id)).habits).toMatchObject({
    usual: [{ category: "Meals", person: { amount: "25.00" }, department: { amount: "25.00" } }],
    newMerchants: ["Kiosk"],
  });
  expect((await getRequest(employee, held.id)).habits).toBeNull();
});

test("Over budget is in the approver's mail, and goes everywhere when the budget is raised", async () => {
  const { employee, manager, finance } = await company();
  const budget = { category: "Meals", period: "year" };
  await setBudget(finance, { ...budget, amount: "100" });
  const { id } = await submit(employee, [meal("150")]);
  const mailed = async () => {
    const notices = await noticesOf(manager);
    return letterOf(notices, await warningsFor(manager, notices)).blocks[0].quote;
  };
  expect(await labelsFor(manager)).toEqual([["Over budget", "No receipt"]]);
  expect(await mailed()).toMatch(/^Over budget: Meals/);

  await setBudget(finance, { ...budget, amount: "150" });
  expect(await labelsFor(manager)).toEqual([["No receipt"]]);
  expect(await mailed()).toMatch(/^No receipt/);
  expect(kindsOf(await getRequest(manager, id))).toEqual([]);
});

test("Over budget comes to the waiting requests that a lowered budget no longer holds", async () => {
  const { employee, manager, finance } = await company();
  const budget = { category: "Meals", period: "year" };
  await setBudget(finance, { ...budget, amount: "2000" });
  await submit(employee, "1200", { kind: "pre_approval" });
  const { id } = await submit(employee, [meal("1500")], { kind: "pre_approval" });
  expect(await labelsFor(manager)).toEqual([[], []]);

  await setBudget(finance, { ...budget, amount: "1499.99" });
  expect(await labelsFor(manager)).toEqual([[], ["Over budget"]]);
  expect(kindsOf(await getRequest(manager, id))).toEqual(["over_budget"]);
});

test("an edit that changes nothing is recorded as a plain approval", async () => {
  const { employee, manager } = await company();
  const request = await submit(employee, [meal("1500")]);
  const lines = [{ id: request.lines[0].id, amount: "1500.00", category: "Meals" }];
  expect((await answer(manager, request, "edit", { lines, comment: "Fine" })).status).toBe("approved");
  expect((await historyOf(employee, request)).at(-1)).toMatchObject({ type: "approve", comment: "Fine" });
});

test("an approver reads of themselves as you", async () => {
  const { employee, manager } = await company();
  const { id } = await submit(employee, "1500");
  const reasonsFor = async (reader) => (await getRequest(reader, id)).route.reasons;
  expect(await reasonsFor(manager)).toEqual(["Over $1,000.00, so it needs your approval."]);
  expect(await reasonsFor(employee)).toEqual([`Over $1,000.00, so ${manager.name} approves it.`]);
});

test("each step's question names its own limit", async () => {
  const { employee, manager } = await company();
  const request = await submit(employee, "15000");
  expect(request.question).toBe("Amount $15,000.00 is over the $1,000.00 limit. Do you approve?");
  expect((await answer(manager, request)).question).toBe(
    "Amount $15,000.00 is over the $10,000.00 limit. Do you approve?",
  );
});

test("a cut and a reopening are told, with their reasons, for as long as they matter", async () => {
  const { employee, manager, finance } = await company();
  const request = await submit(employee, "1500");
  const lines = [{ id: request.lines[0].id, amount: "900" }];
  const cut = await answer(manager, request, "edit", { lines, comment: "No minibar" });
  const highlights = async () =>
    (await getRequest(employee, request.id)).highlights.map(({ type, comment }) => `${type}: ${comment}`);
  const told = (await noticesOf(employee)).find(({ kind }) => kind === "approved");
  expect([describeNotification(told), told.detail]).toEqual([
    "“A trip” was approved, and cut from $1,500.00 to $900.00",
    "No minibar",
  ]);
  expect(await highlights()).toEqual(["edit: No minibar"]);

  const reopened = await reopenRequest(finance, cut.id, { version: cut.version, comment: "It was dinner" });
  expect(await highlights()).toEqual(["reopen: It was dinner", "edit: No minibar"]);
  expect(await labelsFor(manager)).toEqual([["No receipt", "Reopened"]]);
  await answer(manager, reopened);
  expect(await highlights()).toEqual([]);
});

test("Unfiled's badge counts what its list shows", async () => {
  const { employee } = await company();
  await charge(employee, "company", "Hotel", "200.00");
  await charge(employee, "employee", "Taxi", "20.00");
  await readReceipt(employee, "Hotel", "200.00");
  await readReceipt(employee, "Bakery", "7.00");
  expect([(await countWaiting(employee)).unfiled, (await itemsOf(employee)).length]).toEqual([3, 3]);
});

test("lists of names follow the reader's alphabet", async () => {
  const { admin } = await company();
  const names = ["Dịch vụ", "Đào tạo", "Vận hành"];
  for (const name of names.toReversed()) await saveDepartment(admin, null, { name });
  const { items } = await forReader("vi", listDepartments);
  expect(items.map(({ name }) => name).filter((name) => names.includes(name))).toEqual(names);
});
