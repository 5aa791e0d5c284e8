import { describe, expect, test } from "vitest";
import { listActivity } from "@/lib/audit/list-activity";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { removeBudget, setBudget } from "@/lib/expenses/budgets/set-budget";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { releasePreApproval } from "@/lib/expenses/commands/release-pre-approval";
import { backTestPolicy } from "@/lib/expenses/queries/back-test-policy";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { markPayoutPaid } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { updateSettings } from "@/lib/ops/company/update-settings";
import { invitePerson, renewInvitation } from "@/lib/org/people/invite-person";
import { listPeople } from "@/lib/org/people/list-people";
import { checkPolicy } from "@/lib/policy/check-policy";
import { listPolicies } from "@/lib/policy/list-policies";
import { publishPolicy } from "@/lib/policy/publish-policy";
import {
  change,
  delegate,
  edit,
  reassign,
  reopen,
  resubmit,
  statusOf,
  useCompany,
  withdraw,
} from "../policy/support";
import { addressOf, answer, historyOf, submit, TWO_STEP_RULES } from "../support/company";

const people = useCompany();

// The requester, their manager, the manager's manager, a peer, and the three roles.
const ACTORS = ["employee", "manager", "director", "colleague", "finance", "auditor", "admin"];

const ACTIONS = {
  read: (actor, { id }) => getRequest(actor, id),
  history: historyOf,
  workflow: (actor, { id }) => getWorkflow(actor, id),
  comment: (actor, { id }) => commentOnRequest(actor, id, { comment: "Noted" }),
  approve: (actor, request) => answer(actor, request),
  reject: (actor, request) => answer(actor, request, "reject"),
  edit: (actor, request) => edit(actor, request, { amount: "1" }),
  send_back: (actor, request) => answer(actor, request, "send_back"),
  reassign: (actor, request) => reassign(actor, request, "treasury"),
  resubmit: (actor, request) => resubmit(actor, request, "5"),
  withdraw,
  reopen,
  release: (actor, { id, version }) => releasePreApproval(actor, id, { version }),
};
const READS = ["read", "history", "workflow"];

const PRE_APPROVAL = { kind: "pre_approval" };
const pending = (amount = "1500", extra = {}) => submit(people.employee, amount, extra);
const decided = async (type, ...rest) => answer(people.manager, await pending(...rest), type);

async function inPayout() {
  const request = await decided("approve");
  return {
    request,
    payout: await createPayout(people.treasury, { format: "csv", requestIds: [request.id] }),
  };
}

const ASKED = {
  "read history workflow": "ok  ok  404 404 ok  ok  ok",
  comment: "ok  ok  404 404 ok  403 ok",
  otherwise: "409 409 404 404 409 409 409",
};
const NEVER_ASKED = {
  "read history workflow": "ok  404 404 404 ok  ok  ok",
  comment: "ok  404 404 404 ok  403 ok",
  otherwise: "409 404 404 404 409 409 409",
};
const WITHDRAW = "ok  403 404 404 403 403 403";
const REOPEN = "403 ok  404 404 ok  403 403";

// Each row has one result for each of ACTORS, in that order.
const TABLE = {
  "pending on the manager": {
    make: pending,
    ...ASKED,
    "approve reject edit send_back": "403 ok  404 404 403 403 403",
    reassign: "403 ok  404 404 403 403 ok",
    withdraw: WITHDRAW,
  },
  "pending on finance": {
    make: () => decided("approve", "15000"),
    ...ASKED,
    "approve reject edit send_back": "403 403 404 404 ok  403 403",
    reassign: "403 403 404 404 ok  403 ok",
    withdraw: WITHDRAW,
    reopen: REOPEN,
  },
  "sent back": { make: () => decided("send_back"), ...ASKED, "resubmit withdraw": WITHDRAW, reopen: REOPEN },
  approved: { make: () => decided("approve"), ...ASKED, reopen: REOPEN },
  rejected: { make: () => decided("reject"), ...ASKED, reopen: REOPEN },
  withdrawn: { make: async () => withdraw(people.employee, await pending()), ...ASKED },
  "approved automatically": {
    make: () => pending("5"),
    ...NEVER_ASKED,
    reopen: "403 404 404 404 ok  403 403",
    withdraw: "ok  404 404 404 403 403 403",
  },
  "in a payout": { make: async () => (await inPayout()).request, ...ASKED },
  paid: {
    make: async () => {
      const { request, payout } = await inPayout();
      await markPayoutPaid(people.treasury, payout.id);
      return request;
    },
    ...ASKED,
  },
  "an approved pre-approval": {
    make: () => decided("approve", "1500", PRE_APPROVAL),
    ...ASKED,
    reopen: REOPEN,
    release: "ok  403 404 404 ok  403 403",
  },
  "a closed pre-approval": {
    make: async () => ACTIONS.release(people.employee, await decided("approve", "1500", PRE_APPROVAL)),
    ...ASKED,
  },
  "a closed automatic pre-approval": {
    make: async () => ACTIONS.release(people.employee, await pending("5", PRE_APPROVAL)),
    ...NEVER_ASKED,
  },
};

const shown = (status) => (status === 200 ? "ok" : String(status));

test.each(Object.entries(TABLE))("who may do what to a request: %s", async (_, { make, ...rows }) => {
  let request = await make();
  const offered = {};
  for (const actor of ACTORS)
    offered[actor] = (await getRequest(people[actor], request.id).catch(() => ({}))).allowed;

  for (const [action, act] of Object.entries(ACTIONS)) {
    const key = Object.keys(rows).find((names) => names.split(" ").includes(action)) ?? "otherwise";
    const expected = rows[key].trim().split(/ +/);
    const results = [];
    for (const actor of ACTORS) {
      const status = await statusOf(() => act(people[actor], request));
      results.push(shown(status));
      if (status === 200 && ![...READS, "comment"].includes(action)) request = await make();
    }
    expect(results, action).toEqual(expected);
    if (READS.includes(action)) continue;
    expect(
      ACTORS.filter((actor) => offered[actor]?.includes(action)),
      `offered ${action}`,
    ).toEqual(ACTORS.filter((_, index) => expected[index] === "ok"));
  }
});

test("no role lets anyone decide, reassign or reopen their own request", async () => {
  await change(people.admin, "admin", { roles: ["admin", "finance"] });
  const request = await answer(people.director, await submit(people.admin, "15000"));
  for (const action of ["approve", "reject", "edit", "send_back", "reassign", "reopen"]) {
    await expect(ACTIONS[action](people.admin, request), action).rejects.toThrow("Nobody decides their own");
  }
});

test("a role that was taken away, or an account that was closed, counts at once", async () => {
  const request = await decided("approve", "15000");
  await change(people.admin, "finance", { roles: [] });
  await change(people.admin, "treasury", { active: false });
  expect(await statusOf(() => answer(people.finance, request))).toBe(403);
  expect(await statusOf(() => answer(people.treasury, request))).toBe(401);
});

describe("the company", () => {
  const policy = { rules: TWO_STEP_RULES };
  const budget = { category: "Meals", period: "month", amount: "100" };
  const invite = (actor) => invitePerson(actor, { email: addressOf(crypto.randomUUID()), name: "New" });

  // The columns are employee, manager, finance, auditor and admin.
  const COMMANDS = {
    "submit a request": ["ok  ok  ok  403 ok", (actor) => submit(actor, "5")],
    "list people": ["403 403 ok  ok  ok", (actor) => listPeople(actor, {})],
    "list policies": ["403 403 ok  ok  ok", (actor) => listPolicies(actor, {})],
    "list activity": ["403 403 ok  ok  ok", (actor) => listActivity(actor, {})],
    "list budgets": ["403 403 ok  ok  ok", listBudgets],
    "set a budget": ["403 403 ok  403 ok", (actor) => setBudget(actor, budget)],
    "remove a budget": [
      "403 403 ok  403 ok",
      async (actor) => removeBudget(actor, (await setBudget(people.admin, budget)).id),
    ],
    "check a policy": ["403 403 403 403 ok", (actor) => checkPolicy(actor, policy)],
    "back-test a policy": ["403 403 403 403 ok", (actor) => backTestPolicy(actor, policy)],
    "publish a policy": ["403 403 403 403 ok", (actor) => publishPolicy(actor, policy)],
    "change settings": ["403 403 403 403 ok", (actor) => updateSettings(actor, { name: "X" })],
    "change a person": ["403 403 403 403 ok", (actor) => change(actor, "priya", { name: "P" })],
    "invite a person": ["403 403 403 403 ok", invite],
    "renew an invitation": [
      "403 403 403 403 ok",
      async (actor) => renewInvitation(actor, (await invite(people.admin)).email),
    ],
    "arrange their own cover": [
      "ok  ok  ok  403 ok",
      (actor) => delegate(actor, actor.email.split("@")[0], "lead"),
    ],
    "arrange another's cover": ["403 403 403 403 ok", (actor) => delegate(actor, "priya", "lead")],
  };

  test.each(Object.entries(COMMANDS))("who may %s", async (_, [row, act]) => {
    const results = [];
    for (const actor of ["employee", "manager", "finance", "auditor", "admin"]) {
      results.push(shown(await statusOf(() => act(people[actor]))));
    }
    expect(results).toEqual(row.trim().split(/ +/));
  });
});
