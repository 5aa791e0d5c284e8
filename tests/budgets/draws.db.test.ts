import { expect, test } from "vitest";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { releasePreApproval } from "@/lib/expenses/commands/release-pre-approval";
import { exportRequests } from "@/lib/ledger/reports/export-requests";
import { edit, refusal, useCompany } from "../policy/support";
import { answer, kindsOf, line, submit } from "../support/company";
import { rowsOf } from "../support/files";

const people = useCompany();
const budget = (category, amount, period = "year") => setBudget(people.finance, { category, period, amount });
const spend = (category, amount, extra = {}) => line(amount, { category, ...extra });
const used = async () =>
  Object.fromEntries(
    (await listBudgets(people.finance)).items.map(({ category, used }) => [category, used.amount]),
  );
const preApproval = async (...lines) =>
  answer(people.manager, await submit(people.employee, lines, { kind: "pre_approval" }));
const claimOn = ({ id }, ...lines) => submit(people.employee, lines, { preApprovalId: id });

test("a claim on another category's pre-approval meets its own budget, and is counted there", async () => {
  await budget("Training", "5000");
  await budget("Software", "100");
  const source = await preApproval(spend("Training", "1200"));
  const claim = await claimOn(source, spend("Software", "650"));
  expect([claim.status, kindsOf(claim)]).toEqual(["pending", ["over_budget"]]);
  expect(await used()).toEqual({ Training: "550.00", Software: "650.00" });

  const exported = await rowsOf(await exportRequests(people.finance, "csv", {}));
  expect(exported.map((row) => row["Counted in budgets in USD"])).toEqual(["650.00", "550.00"]);
  await answer(people.manager, claim, "reject");
  expect(await used()).toEqual({ Training: "1200.00", Software: "0.00" });
});

test("a claim draws on its own category first, and closing the pre-approval frees exactly the rest", async () => {
  await budget("Training", "1200");
  await budget("Travel", "600");
  const source = await preApproval(spend("Training", "1200"), spend("Travel", "600"));
  expect((await claimOn(source, spend("Travel", "500"))).outcome).toBe("Auto-approved (Pre-approved)");
  expect(await used()).toEqual({ Training: "1200.00", Travel: "600.00" });
  expect(kindsOf(await claimOn(source, spend("Travel", "300")))).toEqual(["over_budget"]);
  await releasePreApproval(people.employee, source.id, { version: source.version });
  expect(await used()).toEqual({ Training: "0.00", Travel: "800.00" });
});

test("a claim is counted in its own period, and a budget that is made later agrees", async () => {
  const source = await preApproval(spend("Training", "1200", { date: "2062-01-05" }));
  await claimOn(source, spend("Training", "400"), spend("Software", "250"));
  await budget("Training", "500");
  await budget("Software", "500");
  expect(await used()).toEqual({ Training: "400.00", Software: "250.00" });
  expect(kindsOf(await claimOn(source, spend("Training", "101")))).toEqual(["over_budget"]);
});

test("an edit that moves a line into an exhausted budget must be confirmed", async () => {
  const { employee, manager } = people;
  await budget("Software", "100");
  const request = await submit(employee, spend("Travel", "1500"));
  await expect(edit(manager, request, { category: "Software" })).rejects.toMatchObject(
    refusal("overBudget", expect.stringMatching(/\$1,400.00 over.*Software/)),
  );
  const lines = [{ id: request.lines[0].id, category: "Software" }];
  expect((await answer(manager, request, "edit", { lines, overBudget: true })).status).toBe("approved");
  // The approver has seen this one's finding, and only lowers it.
  expect(
    (await edit(manager, await submit(employee, spend("Software", "1500")), { amount: "900" })).status,
  ).toBe("approved");
});
