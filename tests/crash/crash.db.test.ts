import { expect, test, vi } from "vitest";
import { onServer } from "../support/database";
import { crashRun } from "./crash-run";

// It starts servers and databases several times, which is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

test("what clients were told is what is stored, after kills and outages", async () => {
  const database = onServer ? "server" : "embedded";
  const { violations, counts } = await crashRun({ database, seed: 1, requests: 48, kills: 2 });
  expect(violations).toEqual([]);
  expect(counts).toMatchObject({ kills: 2, databaseCrashes: onServer ? 1 : 0, mailOutages: 1 });
  expect(counts.requests).toBeGreaterThanOrEqual(48);
  for (const name of [
    "cardLinesRefused",
    "settledByHand",
    "batches",
    "advances",
    "questionsAnswered",
    "movesDone",
    "movesRefused",
    "retries",
    "paid",
    "paused",
    "mails",
    "webhookCalls",
  ])
    expect(counts[name], name).toBeGreaterThan(0);
});

// The embedded database runs one transaction at a time, so it has no race for a lock to settle. To keep `npm test`
// short, it has only the last of the sabotage runs unless EVERYWHERE is set.
const sabotagesServer = onServer && Boolean(process.env.EVERYWHERE);

test.runIf(sabotagesServer)(
  "without the lock on a request, the checker finds steps with two answers",
  async () => {
    const { violations } = await crashRun({
      database: "server",
      seed: 1,
      requests: 32,
      kills: 0,
      sabotage: "lock",
    });
    expect(violations).toContainEqual(expect.stringMatching(/^One answer for each step/));
    expect(violations).toContainEqual(expect.stringMatching(/^Chains verify/));
  },
);

test.runIf(sabotagesServer)(
  "without the guards on card lines and corrections, the checker finds both paid twice",
  async () => {
    const { violations } = await crashRun({
      database: "server",
      seed: 1,
      requests: 48,
      kills: 0,
      sabotage: "guards",
    });
    expect(violations).toContainEqual(
      expect.stringMatching(/^A card line is in one live request: .* in 2 live requests/),
    );
    expect(violations).toContainEqual(expect.stringMatching(/^Nobody is paid more than they are owed/));
  },
);

// The embedded database has one server and one connection, so commands that arrive together are sure to be grouped.
test.runIf(!onServer)(
  "with no locks inside a group, the checker finds duplicates and budgets missed",
  async () => {
    const plan = { database: "embedded", seed: 1, requests: 17, kills: 0, sabotage: "grouping" };
    const { violations } = await crashRun(plan);
    expect(violations).toContainEqual(
      expect.stringMatching(/^Requests sent at once see each other's duplicates/),
    );
    expect(violations).toContainEqual(expect.stringMatching(/^Requests sent at once share a budget/));
  },
);
