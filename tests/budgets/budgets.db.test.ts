import { beforeEach, describe, expect, test } from "vitest";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { removeBudget, setBudget } from "@/lib/expenses/budgets/set-budget";
import { releasePreApproval } from "@/lib/expenses/commands/release-pre-approval";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { listOpenPreApprovals } from "@/lib/expenses/queries/list-open-pre-approvals";
import { publishPolicy } from "@/lib/policy/publish-policy";
import {
  change,
  dateOf,
  edit,
  onDay,
  refusal,
  reopen,
  resubmit,
  statusOf,
  useCompany,
  withdraw,
} from "../policy/support";
import { answer, FINANCE, kindsOf, line, rule, submit, TWO_STEP_RULES, waitingOn } from "../support/company";

const people = useCompany();
const TRAVEL = { category: "Travel", date: dateOf(0) };
const travel = (amount, extra = {}) => line(amount, { ...TRAVEL, ...extra });
const send = (lines, extra = {}, person = people.employee) => onDay(0, () => submit(person, lines, extra));
const budget = (amount, extra = {}) =>
  onDay(0, () => setBudget(people.finance, { category: "Travel", period: "quarter", amount, ...extra }));
const used = async () => (await onDay(0, () => listBudgets(people.finance))).items[0].used.amount;

describe("a budget", () => {
  test("shows the approver what is left, and what this request would leave", async () => {
    await budget("5000");
    await send(travel("800"));
    const { id } = await send([travel("1500"), "70"]);
    expect((await getRequest(people.manager, id)).budgets).toMatchObject([
      { name: "Travel, Q1 2025", left: { amount: "4200.00" }, leftAfter: { amount: "2700.00" } },
    ]);
    expect((await getRequest(people.employee, id)).budgets).toEqual([]);
  });

  test("can be spent to the cent, and a cent more goes to the manager", async () => {
    await budget("500");
    expect((await send(travel("500"))).status).toBe("approved");
    const request = await send(travel("0.01"));
    expect(request.findings).toMatchObject([
      { kind: "over_budget", evidence: "Travel, Q1 2025" },
      { kind: "no_receipt" },
    ]);
    expect((await getRequest(people.manager, request.id)).budgets[0].leftAfter.amount).toBe("-0.01");
    expect((await answer(people.manager, request)).outcome).toBe("Approved by manager");
  });

  test.each([
    ["month", "2025-03-01", "2025-02-28"],
    ["quarter", "2025-03-31", "2025-04-01"],
    ["year", "2025-12-31", "2024-12-31"],
  ])("for a %s counts a line by its date, department and category", async (period, inside, outside) => {
    await budget("5000", { period, department: "Sales" });
    await send([
      travel("1", { date: inside }),
      travel("20", { date: outside }),
      travel("300", { category: "Meals" }),
    ]);
    await send(travel("40"), {}, people.colleague);
    expect(await used()).toBe("1.00");
  });

  test("has its last taken by one of many requests sent at once", async () => {
    await budget("1000");
    const senders = ["employee", "priya", "jonas", "colleague", "sofia", "lead"];
    const requests = await Promise.all(senders.map((name) => send(travel("600"), {}, people[name])));
    expect(requests.filter(({ status }) => status === "approved")).toHaveLength(1);
    expect(await used()).toBe("3600.00");
  });

  test("follows a request through every answer, and through a change of department", async () => {
    await budget("5000", { department: "Sales" });
    let request = await send(travel("2000"));
    await change(people.admin, "employee", { department: "Engineering" });
    for (const [move, amount] of [
      [() => edit(people.manager, request, { amount: "1200" }), "1200.00"],
      [() => reopen(people.manager, request), "2000.00"],
      [() => edit(people.manager, request, { category: "Meals" }), "0.00"],
      [() => reopen(people.manager, request), "2000.00"],
      [() => answer(people.manager, request, "reject"), "0.00"],
      [() => reopen(people.manager, request), "2000.00"],
      [() => answer(people.manager, request, "send_back"), "2000.00"],
      [() => resubmit(people.employee, request, "5000", TRAVEL), "5000.00"],
      [() => withdraw(people.employee, request), "0.00"],
    ]) {
      request = await move();
      expect(await used(), String(move)).toBe(amount);
      expect(kindsOf(request)).toEqual([]);
    }
  });

  test("starts from what is already spent, keeps that when changed, and stops counting when removed", async () => {
    await send(travel("300"));
    await answer(people.manager, await send(travel("2000")), "reject");
    expect((await budget("5000")).used.amount).toBe("300.00");
    const { id, left } = await budget("100");
    expect(left.amount).toBe("-200.00");
    await removeBudget(people.finance, id);
    expect((await send(travel("300"))).status).toBe("approved");
  });
});

describe("a pre-approval", () => {
  const ask = (amount) => send(travel(amount), { kind: "pre_approval" });
  const claim = (source, lines, person = people.employee) =>
    send(lines, { preApprovalId: source.id }, person);
  const remaining = async ({ id }) => (await getRequest(people.employee, id)).remaining.amount;
  const release = ({ id, version }) => releasePreApproval(people.employee, id, { version });
  let approved;
  beforeEach(async () => {
    await budget("20000");
    approved = await answer(people.manager, await ask("5000"));
  });

  test("reserves budget, and claims draw it down with no second review or charge", async () => {
    expect(await used()).toBe("5000.00");
    expect((await claim(approved, travel("3000"))).outcome).toBe("Auto-approved (Pre-approved)");
    expect(await used()).toBe("5000.00");
    expect((await listOpenPreApprovals(people.employee)).items).toMatchObject([
      { remaining: { amount: "2000.00" } },
    ]);
    await claim(approved, travel("2000"));
    expect((await listOpenPreApprovals(people.employee)).items).toEqual([]);
  });

  test("leaves the excess to be routed afresh, and gets back what a rejected claim drew", async () => {
    const request = await claim(approved, travel("12000"));
    expect((await getRequest(people.manager, request.id)).route.steps).toHaveLength(1);
    expect([await remaining(approved), await used()]).toEqual(["0.00", "12000.00"]);
    await answer(people.manager, request, "reject");
    expect([await remaining(approved), await used()]).toEqual(["5000.00", "5000.00"]);
    expect((await claim(approved, travel("6000"))).outcome).toBe("Auto-approved (Small amount)");
  });

  test("is drawn once by claims sent at once", async () => {
    const claims = await Promise.all(Array.from({ length: 6 }, () => claim(approved, travel("2500"))));
    expect(claims.filter(({ status }) => status === "approved")).toHaveLength(2);
    expect([await remaining(approved), await used()]).toEqual(["0.00", "15000.00"]);
  });

  test("gives the rest back to the budget when closed", async () => {
    await claim(approved, travel("1200"));
    await release(approved);
    expect([await remaining(approved), await used()]).toEqual(["0.00", "1200.00"]);
    expect(waitingOn(await claim(approved, travel("1500")))).toEqual(["manager"]);
  });

  test("closed as a claim arrives either covers the claim or does not", async () => {
    const [, request] = await Promise.all([release(approved), claim(approved, travel("3000"))]);
    const { covered } = await getRequest(people.employee, request.id);
    expect(covered.amount).toBe(request.status === "approved" ? "3000.00" : "0.00");
    expect([await remaining(approved), await used()]).toEqual(["0.00", "3000.00"]);
  });

  test("cannot be reopened once drawn on", async () => {
    await claim(approved, travel("1"));
    expect(await statusOf(() => reopen(people.finance, approved))).toBe(409);
  });

  test("serves only its requester's claims, and only once approved", async () => {
    for (const attempt of [
      () => claim(approved, travel("5"), people.priya),
      async () => claim(await ask("2000"), travel("5")),
      async () => claim(await send(travel("5")), travel("5")),
      () => claim({ id: crypto.randomUUID() }, travel("5")),
      () => send(travel("5"), { kind: "pre_approval", preApprovalId: approved.id }),
    ]) {
      await expect(attempt()).rejects.toMatchObject(refusal("preApprovalId", expect.any(String)));
    }
  });

  describe("that nobody looked at", () => {
    test("covers what it asked for, but does not double the limit", async () => {
      expect((await claim(await ask("1000"), travel("1000"))).outcome).toBe("Auto-approved (Pre-approved)");
      expect(waitingOn(await claim(await ask("1000"), travel("1000.01")))).toEqual(["manager"]);
    });

    test.each([
      ["a category", { kind: "category", oneOf: ["Entertainment"] }, { category: "Entertainment" }],
      ["old expenses", { kind: "finding", oneOf: ["old_expense"] }, { date: dateOf(-200) }],
    ])("is no way round a rule about %s", async (_, condition, extra) => {
      await publishPolicy(people.admin, { rules: [...TWO_STEP_RULES, rule(condition, FINANCE)] });
      expect(waitingOn(await claim(await ask("900"), travel("900", extra)))).toEqual(["finance", "treasury"]);
    });

    test("is no way round another category's budget", async () => {
      await budget("100", { category: "Meals" });
      const request = await claim(await ask("900"), travel("900", { category: "Meals" }));
      expect(request).toMatchObject({
        status: "pending",
        findings: [{ evidence: "Meals, Q1 2025" }, { kind: "no_receipt" }],
      });
    });
  });
});
