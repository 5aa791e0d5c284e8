import { expect, test } from "vitest";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { saveCategory } from "@/lib/org/company/lists";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { daysFromNow, today } from "@/lib/platform/clock";
import { publishPolicy } from "@/lib/policy/publish-policy";
import {
  answer,
  createCompany,
  FINANCE,
  kindsOf,
  line,
  rule,
  submit,
  TWO_STEP_RULES,
  waitingOn,
} from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

useDatabase();
const company = remembered(createCompany);

const daysAgo = (days) => today("UTC", daysFromNow(-days));
const at = (merchant, amount, days = 0) => line(amount, { merchant, date: daysAgo(days) });

test("the same person, merchant, date and amount is a duplicate, whatever the case and spacing", async () => {
  const { employee, colleague } = await company();
  const first = await submit(employee, at("Juniper Coffee", "12.50"));
  const second = await submit(employee, at("  juniper   COFFEE", "12.5"));
  expect([first.status, second.status]).toEqual(["approved", "pending"]);
  expect(kindsOf(second)).toEqual(["duplicate"]);
  for (const [person, other] of [
    [colleague, at("Juniper Coffee", "12.50")],
    [employee, at("Juniper Coffee", "12.51")],
    [employee, at("Juniper Coffee", "12.50", 1)],
  ]) {
    expect((await submit(person, other)).status).toBe("approved");
  }
});

test("requests at one merchant within seven days that pass the limit together are a split purchase", async () => {
  const { employee } = await company();
  await submit(employee, at("Orchard", "600", 8));
  expect((await submit(employee, at("Orchard", "600", 0))).status).toBe("approved");
  expect((await submit(employee, at("Orchard", "400", 15))).status).toBe("approved");
  const split = await submit(employee, at("ORCHARD", "400.01", 7));
  expect(kindsOf(split)).toEqual(["split_purchase"]);
  expect(waitingOn(split)).toEqual(["manager"]);
});

test("of duplicates or split parts that arrive at the same instant, only one passes", async () => {
  const { employee } = await company();
  for (let round = 0; round < 10; round++) {
    for (const amounts of [
      ["20", "20", "20"],
      ["600", "610", "620"],
    ]) {
      const sent = await Promise.all(
        amounts.map((amount) => submit(employee, at(`Shop ${round} ${amounts[0]}`, amount))),
      );
      expect(sent.map(({ status }) => status).sort()).toEqual(["approved", "pending", "pending"]);
    }
  }
});

test("rejected and withdrawn requests add nothing to a split, but refiling one goes to a person", async () => {
  const { employee, manager } = await company();
  await answer(manager, await submit(employee, [at("Orchard", "700"), at("Keywright", "700")]), "reject");
  const { id, version } = await submit(employee, [at("Northgrid", "700"), at("Stagecast", "700")]);
  await withdrawRequest(employee, id, { version });
  for (const merchant of ["Orchard", "Northgrid"])
    expect((await submit(employee, at(merchant, "650"))).status).toBe("approved");
  for (const merchant of ["Keywright", "Stagecast"]) {
    const refiled = await submit(employee, at(merchant, "700"));
    expect([refiled.status, ...kindsOf(refiled)]).toEqual(["pending", "refiled"]);
  }
});

test("a finding links only to requests that its reader may see", async () => {
  const { employee, manager, finance } = await company();
  const first = await submit(employee, at("Juniper", "12.50"), { title: "A private title" });
  const second = await submit(employee, at("Juniper", "12.50"));
  const related = async (person) =>
    (await getRequest(person, second.id)).findings[0].related.map(({ id }) => id);
  expect([await related(employee), await related(finance), await related(manager)]).toEqual([
    [first.id],
    [first.id],
    [],
  ]);
  expect(JSON.stringify(await getRequest(manager, second.id))).not.toMatch(
    new RegExp(`${first.id}|private title`),
  );
});

test("no receipt, a cap and an old date inform, until a policy acts on them", async () => {
  const { employee, admin } = await company();
  const meals = (await loadDirectory()).categories.find(({ name }) => name === "Meals");
  await saveCategory(admin, meals.id, { name: "Meals", cap: "50" });
  const odd = () => line("50.01", { category: "Meals", date: daysAgo(91) });
  const informed = await submit(employee, odd());
  expect(informed.status).toBe("approved");
  expect(informed.findings.map(({ kind }) => kind)).toEqual([
    "over_category_cap",
    "old_expense",
    "no_receipt",
  ]);
  expect(kindsOf(await submit(employee, line("50", { category: "Meals", date: daysAgo(90) })))).toEqual([]);

  await publishPolicy(admin, {
    rules: [...TWO_STEP_RULES, rule({ kind: "finding", oneOf: ["old_expense"] }, FINANCE)],
  });
  expect(waitingOn(await submit(employee, odd()))).toEqual(["finance", "treasury"]);
  await publishPolicy(admin, { rules: TWO_STEP_RULES, reviewFindings: ["no_receipt"] });
  expect(waitingOn(await submit(employee, "5"))).toEqual(["manager"]);
});
