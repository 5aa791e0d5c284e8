import { describe, expect, test } from "vitest";
import { listActivity } from "@/lib/audit/list-activity";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { decideInBulk } from "@/lib/expenses/commands/decide-request";
import { reopenRequest, undoDecisions } from "@/lib/expenses/commands/reopen-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { readRequests } from "@/lib/expenses/store/read-requests";
import { createBatch } from "@/lib/ledger/journal/batches";
import { cancelPayout } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { getReport } from "@/lib/ledger/reports/get-report";
import { describeNotification } from "@/lib/notifications/describe-notification";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import {
  change,
  delegate,
  edit,
  reassign,
  refusal,
  reopen,
  statusOf,
  useCompany,
  withdraw,
} from "../policy/support";
import { answer, inboxOf, line, submit, waitingOn } from "../support/company";

const people = useCompany();
const mayWithdraw = async ({ id }) => (await getRequest(people.employee, id)).allowed.includes("withdraw");
const gather = ({ id }) => createPayout(people.treasury, { format: "csv", requestIds: [id] });

describe("an automatic approval", () => {
  test("can be withdrawn, which reverses its entry and frees all that it used", async () => {
    const { employee, finance } = people;
    await setBudget(finance, { category: "Meals", period: "year", amount: "1000" });
    const request = await submit(employee, line("480", { category: "Meals" }));
    expect(await withdraw(employee, request)).toMatchObject({
      status: "withdrawn",
      outcome: "Withdrawn by requester",
    });
    await expect(withdraw(employee, request)).rejects.toMatchObject({ status: 409 });

    expect(
      await sql(
        `SELECT kind, amount AS owed FROM journal_entry JOIN posting ON "entryId" = id WHERE account = 'payable' ORDER BY id`,
      ),
    ).toEqual([
      { kind: "expense", owed: -48_000 },
      { kind: "reversal", owed: 48_000 },
    ]);
    expect((await listPayables(finance)).requests).toEqual([]);
    expect([
      (await getReport(finance, {})).spent.total.amount,
      (await listBudgets(finance)).items[0].used.amount,
    ]).toEqual(["0.00", "0.00"]);
    expect((await getWorkflow(employee, request.id)).checkpoints.at(-1)).toMatchObject({
      current: true,
      outcome: "Withdrawn by requester",
    });
  });

  test.each([
    [
      "been in a payout that was cancelled",
      "claim",
      async (request) => cancelPayout(people.treasury, (await gather(request)).id, {}),
    ],
    ["been closed in the books", "claim", () => createBatch(people.finance, { through: today("UTC") })],
    [
      "been drawn on",
      "pre_approval",
      async ({ id }) => withdraw(people.employee, await submit(people.employee, "5", { preApprovalId: id })),
    ],
  ])("cannot be withdrawn once it has %s", async (_, kind, relyOn) => {
    const request = await submit(people.employee, "480", { kind });
    expect(await mayWithdraw(request)).toBe(true);
    await relyOn(request);
    expect([await mayWithdraw(request), await statusOf(() => withdraw(people.employee, request))]).toEqual([
      false,
      409,
    ]);
  });

  test("is either withdrawn or put in a payout, when both are tried at once", async () => {
    for (let round = 0; round < 5; round++) {
      const request = await submit(people.employee, "480");
      const statuses = await Promise.all(
        [() => gather(request), () => withdraw(people.employee, request)].map(statusOf),
      );
      expect(statuses.sort()).toEqual([200, 409]);
    }
  });
});

test("a reopening needs a reason, unless it undoes one's own decision", async () => {
  const { employee, manager, finance } = people;
  const bare = (person, { id, version }, comment = undefined) =>
    reopenRequest(person, id, { version, comment });
  const approved = await answer(manager, await submit(employee, "1500"));
  for (const request of [approved, await submit(employee, "5")])
    for (const comment of [undefined, "  "])
      await expect(bare(finance, request, comment)).rejects.toMatchObject(
        refusal("comment", expect.stringContaining("why")),
      );
  expect((await bare(manager, approved)).status).toBe("pending");
});

test("a bulk decision is undone as a whole, but for what has moved on since", async () => {
  const { employee, manager } = people;
  const requests = [
    await submit(employee, "1500"),
    await submit(employee, "1600"),
    await submit(employee, "1700"),
  ];
  await decideInBulk(manager, {
    decisions: requests.map(({ id }) => ({ requestId: id, version: 1, type: "approve" })),
  });
  await gather(requests[1]);
  const decisions = [...requests, requests[0]].map(({ id }) => ({ requestId: id, version: 2 }));
  expect((await undoDecisions(manager, { decisions })).results.map(({ status }) => status)).toEqual([
    200, 409, 200, 409,
  ]);
  expect((await inboxOf(manager)).map(({ requestId }) => requestId)).toEqual([
    requests[0].id,
    requests[2].id,
  ]);
});

test("of two rejections that are undone at once, the second sees what the first takes of a budget", async () => {
  const { employee, manager, finance } = people;
  await setBudget(finance, { department: "Sales", period: "year", amount: "2000" });
  const requests = [];
  for (const amount of ["1500", "1600"])
    requests.push(await answer(manager, await submit(employee, amount), "reject"));
  await undoDecisions(manager, {
    decisions: requests.map(({ id, version }) => ({ requestId: id, version })),
  });
  // A request's page shows the budget as it is now, so this reads what each was routed on.
  const routed = await readRequests(requests.map(({ id }) => id));
  expect(routed.map(({ facts }) => facts.findings.some(({ kind }) => kind === "over_budget"))).toEqual([
    false,
    true,
  ]);
});

test("a notification keeps the total that it told of", async () => {
  const { employee, manager } = people;
  const cut = await edit(manager, await submit(employee, "1539"), { amount: "1200" });
  await answer(manager, await reopen(manager, cut));
  const approvals = (await listNotifications(employee, {})).items.filter(({ kind }) => kind === "approved");
  expect(approvals.map((told) => [describeNotification(told), told.settled])).toEqual([
    ["“A trip” was approved, at $1,539.00", false],
    ["“A trip” was approved, and cut from $1,539.00 to $1,200.00", true],
  ]);
});

test("an admin cannot take a step that someone holds, by reassigning or as a delegate", async () => {
  const { employee, admin, finance } = people;
  const request = await submit(employee, "1500");
  await expect(reassign(admin, request, "admin")).rejects.toMatchObject(
    refusal("to", expect.stringContaining("waits on someone else")),
  );
  await expect(delegate(admin, "manager", "admin")).rejects.toMatchObject({ status: 422 });
  expect(waitingOn(await reassign(people.manager, request, "admin"))).toEqual(["admin"]);

  await change(admin, "priya", { manager: admin.email });
  expect((await listActivity(finance, { ownAccess: "true" })).items).toMatchObject([
    { subject: "Priya Raman" },
  ]);
});
