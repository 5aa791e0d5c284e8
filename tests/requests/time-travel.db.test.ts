import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { reopenRequest } from "@/lib/expenses/commands/reopen-request";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { answer, createCompany, historyOf, inboxOf, submit, waitingOn } from "../support/company";
import { useDatabase } from "../support/database";

useDatabase();
let people;
beforeEach(async () => {
  people = await createCompany();
});

const reopen = (person, { id, version }) => reopenRequest(person, id, { version, comment: "A slip" });

test("a decision can be taken back and given differently, again and again", async () => {
  let request = await submit(people.employee, "1500");
  for (const [type, status] of [
    ["approve", "approved"],
    ["reject", "rejected"],
    ["approve", "approved"],
    ["reject", "rejected"],
  ]) {
    const decided = await answer(people.manager, request, type);
    expect(decided.status).toBe(status);
    request = await reopen(people.manager, decided);
    expect(request).toMatchObject({ status: "pending", outcome: null, waitingOn: ["manager@example.com"] });
  }
  const history = await historyOf(people.employee, request);
  expect(history.filter(({ type }) => type === "reopen").map(({ comment }) => comment)).toEqual(
    Array(4).fill("A slip"),
  );
  expect(history.filter(({ type }) => type === "approve")).toHaveLength(2);
});

test("decisions can be taken back whichever of their hosts' clocks are behind", async () => {
  onTestFinished(() => void vi.useRealTimers());
  const steps = [
    [(request) => answer(people.manager, request, "approve"), "approved"],
    [(request) => reopen(people.manager, request), "pending"],
    [(request) => answer(people.manager, request, "reject"), "rejected"],
    [(request) => reopen(people.manager, request), "pending"],
  ];
  for (let behind = 0; behind < 2 ** steps.length; behind++) {
    let request = await submit(people.employee, "1500");
    for (const [index, [step, status]] of steps.entries()) {
      if ((behind >> index) & 1) vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 600_000 });
      request = await step(request);
      vi.useRealTimers();
      expect(request.status).toBe(status);
    }
  }
});

test("reopening goes back to the last pause only, so earlier approvals stand", async () => {
  const approved = await answer(
    people.finance,
    await answer(people.manager, await submit(people.employee, "15000")),
  );
  await expect(reopen(people.manager, approved)).rejects.toMatchObject({ status: 403 });
  const reopened = await reopen(people.treasury, approved);
  expect(waitingOn(reopened)).toEqual(["finance", "treasury"]);
  await expect(reopen(people.treasury, reopened)).rejects.toMatchObject({ status: 409 });
  expect((await answer(people.treasury, reopened)).outcome).toBe("Approved by manager and finance");
});

test("undoing the first of two approvals takes the card back from the second", async () => {
  const undone = await reopen(
    people.manager,
    await answer(people.manager, await submit(people.employee, "15000")),
  );
  expect(waitingOn(undone)).toEqual(["manager"]);
  expect(await inboxOf(people.finance)).toEqual([]);
});

test("undoing an edit restores the amounts, and undoing a question restores the card", async () => {
  const request = await submit(people.employee, "1500");
  const edited = await answer(people.manager, request, "edit", {
    lines: [{ id: request.lines[0].id, amount: "900" }],
  });
  const restored = await reopen(people.manager, edited);
  expect(await getRequest(people.employee, request.id)).toMatchObject({
    lines: [{ amount: "1500.00" }],
    total: { amount: "1500.00" },
  });
  const again = await reopen(
    people.manager,
    await answer(people.manager, restored, "send_back", { comment: "Why?" }),
  );
  expect((await answer(people.manager, again)).status).toBe("approved");
});

test("finance can pull in an automatic approval, but not its own", async () => {
  const pulled = await reopen(people.finance, await submit(people.employee, "200"));
  expect(pulled).toMatchObject({
    status: "pending",
    question: "Amount $200.00 needs a review. Do you approve?",
  });
  expect((await answer(people.manager, pulled, "reject")).outcome).toBe("Rejected by manager");
  await expect(reopen(people.finance, await submit(people.finance, "200"))).rejects.toMatchObject({
    status: 403,
  });
});

test("a withdrawn request stays withdrawn", async () => {
  const { id, version } = await answer(people.manager, await submit(people.employee, "15000"));
  await expect(
    reopen(people.finance, await withdrawRequest(people.employee, id, { version })),
  ).rejects.toMatchObject({ status: 409 });
});

test("the workflow view shows the compiled graph, each pause, and the branch that was undone", async () => {
  const request = await submit(people.employee, "1500");
  const edited = await answer(people.manager, request, "edit", {
    lines: [{ id: request.lines[0].id, amount: "1200" }],
  });
  await answer(people.manager, await reopen(people.manager, edited), "send_back", { comment: "Why?" });

  const { picture, checkpoints } = await getWorkflow(people.employee, request.id);
  expect(picture.nodes.map(({ id }) => id).sort()).toEqual([
    "__end__",
    "__start__",
    "await_rate",
    "budget_check",
    "review",
    "revise",
  ]);
  expect(
    checkpoints.map(({ path, total, undone, current }) => [path.at(-1), total.amount, undone, current]),
  ).toEqual([
    ["review", "1500.00", false, false],
    ["__end__", "1200.00", true, false],
    ["review", "1500.00", false, false],
    ["revise", "1500.00", false, true],
  ]);
  expect(checkpoints.every(({ state }) => state === undefined)).toBe(true);
  expect((await getWorkflow(people.finance, request.id)).checkpoints[0].state).toBeUndefined();
  expect((await getWorkflow(people.auditor, request.id)).checkpoints[0].state.request.facts.amount).toBe(
    150_000,
  );
});
