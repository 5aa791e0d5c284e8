import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { openExpenses } from "@/examples/budget-check";
import { sql } from "@/lib/platform/database/database";
import { useDatabase } from "../support/database";

useDatabase();
afterAll(() => sql("DROP TABLE example_expense"));

const company = { manager: "marcus" };
const checkpoints = async () => (await sql("SELECT count(*) AS n FROM langgraph.checkpoints"))[0].n;

test("up to $1,000 approves itself, and a cent more gives the manager a card", async () => {
  const expenses = await openExpenses(company);
  expect(await expenses.submit("emma", 100_000)).toMatchObject({
    pause: null,
    cards: [],
    state: { outcome: "Auto-approved" },
  });
  expect(await expenses.submit("emma", 100_001)).toMatchObject({
    pause: { type: "approval", allowed: ["approve", "reject"], question: expect.stringContaining("$1,000") },
    cards: [{ personId: "marcus", open: true }],
    dueAt: expect.any(String),
  });
});

test("a pause is answered by a loop that did not start it", async () => {
  const waiting = await (await openExpenses(company)).submit("emma", 150_000);
  const decided = await (await openExpenses(company)).decide("marcus", waiting, "reject", "No receipt");
  expect(decided).toMatchObject({ state: { outcome: "Rejected: No receipt" }, cards: [{ open: false }] });
});

test("of two answers at once, one counts and the other is told so", async () => {
  const expenses = await openExpenses(company);
  for (let round = 1; round <= 10; round++) {
    const waiting = await expenses.submit("emma", 150_000);
    const results = await Promise.allSettled([
      expenses.decide("marcus", waiting, "approve"),
      expenses.decide("marcus", waiting, "reject", "No"),
    ]);
    const [won] = results.filter(({ status }) => status === "fulfilled");
    expect(results.filter((result) => result !== won)).toMatchObject([{ reason: { status: 409 } }]);
    const [{ thread }] = await sql("SELECT thread FROM example_expense WHERE id = $1", [waiting.id]);
    expect(thread.state).toEqual(won.value.state);
    expect(await checkpoints()).toBe(round * 2);
  }
});

test.each([
  [403, "emma", {}, "approve"],
  [404, "marcus", { id: "another" }, "approve"],
  [409, "marcus", { version: 0 }, "approve"],
  [409, "marcus", {}, "constructor"],
  [422, "marcus", {}, "reject"],
])("a %i for %s with %j and %s leaves the thread as it was", async (status, by, change, type) => {
  const expenses = await openExpenses(company);
  const waiting = await expenses.submit("emma", 150_000);
  await expect(expenses.decide(by, { ...waiting, ...change }, type)).rejects.toMatchObject({ status });
  expect(await checkpoints()).toBe(1);
  expect((await expenses.decide("marcus", waiting, "approve")).state.outcome).toBe("Approved");
});

test("the example stays under 80 lines", () => {
  expect(readFileSync("examples/budget-check.ts", "utf8").split("\n").length).toBeLessThan(80);
});
