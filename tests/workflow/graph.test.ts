// The expense graph by itself, on LangGraph's in-memory saver.
import { Command, MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { approvalGraph } from "@/lib/expenses/graph/graph";

const step = (approver, mode = "any") => ({ approver, mode, deadlineDays: 3 });
const over = (amount, ...steps) => ({ conditions: [{ kind: "amount_over", amount }], steps });
const context = {
  policy: {
    rules: [
      over(100_000, step({ kind: "manager" })),
      over(500_000, step({ kind: "role", role: "finance" }, "all")),
    ],
    reviewFindings: [],
    topApprover: null,
  },
  roleHolders: { finance: ["fay", "finn"], admin: [] },
};

function requestFor(amount, rate = "1") {
  const line = {
    ...{ id: "1", amount, claimed: amount, converted: amount, covered: 0, tax: null, currency: "USD" },
    ...{ rate, rateSetBy: null, date: "2026-01-05", merchant: "Hotel", categoryId: null, note: null },
    ...{ paidBy: "employee", receiptIds: [], allowance: null },
  };
  const facts = {
    requesterId: "emma",
    departmentId: null,
    amount,
    categoryIds: [],
    findings: [],
    autoApproved: 0,
  };
  return { title: "Trip", currency: "USD", lines: [line], facts };
}

/** Where the thread stands after its start and after each answer: a kind of pause, or an outcome. */
async function stops(request, ...answers) {
  const graph = approvalGraph.compile({ checkpointer: new MemorySaver() });
  const start = { request, steps: [], forcedBy: null, question: null, verdict: null, trail: [] };
  const reached = [];
  for (const input of [start, ...answers.map((resume) => new Command({ resume }))]) {
    const state = await graph.invoke(input, { configurable: { thread_id: "1" }, context });
    reached.push(state.__interrupt__?.[0].value.type ?? state.verdict.outcome);
  }
  return reached;
}

const approve = (by, capacity, seat = 0) => ({ type: "approve", seat, signature: { by, capacity } });
const manager = approve("marcus", "manager");

test.each([
  ["$1,000 approves itself", [requestFor(100_000)], ["Auto-approved (Small amount)"]],
  ["a cent more asks the manager", [requestFor(100_001), manager], ["review", "Approved by manager"]],
  [
    "a rejection ends it",
    [requestFor(600_000), { ...manager, type: "reject" }],
    ["review", "Rejected by manager"],
  ],
  [
    "an all-of step waits for each signature",
    [requestFor(600_000), manager, approve("fay", "finance"), approve("finn", "finance", 1)],
    ["review", "review", "review", "Approved by manager and finance"],
  ],
  [
    "an edit below a later step's limit keeps that step",
    [requestFor(600_000), { ...manager, type: "edit", request: requestFor(200_000) }],
    ["review", "review"],
  ],
  [
    "a resubmission goes to a person, however small",
    [
      requestFor(150_000),
      { type: "send_back", question: "Why?" },
      { type: "resubmit", request: requestFor(100) },
    ],
    ["review", "revision", "review"],
  ],
  [
    "a line with no rate waits for one, and is then routed",
    [requestFor(0, null), { type: "set_rate", request: requestFor(100) }],
    ["rate", "Auto-approved (Small amount)"],
  ],
  [
    "the requester can withdraw",
    [requestFor(150_000), { type: "withdraw", by: "requester" }],
    ["review", "Withdrawn by requester"],
  ],
])("%s", async (_, given, expected) => {
  expect(await stops(...given)).toEqual(expected);
});
