// A failure here means that an upgrade would strand waiting requests. Fix the graph, never the fixture.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { db } from "@/lib/platform/database/database";
import { reopen, resubmit } from "../policy/support";
import { answer, everyone, inboxOf, waitingOn } from "../support/company";
import { onServer, useDatabase } from "../support/database";
import { loadRows, upgradeRows } from "./rows";

useDatabase();

const FOLDER = join(import.meta.dirname, "fixtures");
const FIXTURES = readdirSync(FOLDER);
const LAST_MIGRATION = { "0.1.0.json": "0001_init", "0.2.0.json": "0016_rate_changes" };
const read = (file) => readFileSync(join(FOLDER, file), "utf8");
async function setItsRate(person, { id, missingRates }) {
  await setRate(person, { ...missingRates[0], rate: "0.0065" });
  return getRequest(person, id);
}
const MOVES = {
  reopen,
  set_rate: setItsRate,
  resubmit: (person, request) => resubmit(person, request, "200"),
};

// A thread's title in the fixture, who it waits on, the moves that end it, and its outcome.
const THREADS = [
  ["first step", ["manager"], "manager approve, finance approve", "Approved by manager and finance"],
  ["second step", ["finance", "treasury"], "treasury approve", "Approved by manager and finance"],
  ["second step", ["finance", "treasury"], "manager reopen, manager reject", "Rejected by manager"],
  ["part-signed", ["admin"], "admin approve", "Approved by approver"],
  ["reassigned", ["lead"], "lead approve", "Approved by approver"],
  ["sent back", ["employee"], "employee resubmit, manager approve", "Approved by manager"],
  ["reopened", ["manager"], "manager approve", "Approved by manager"],
  ["decided", [], "manager reopen, manager reject", "Rejected by manager"],
  ["needs a rate", ["finance", "treasury"], "finance set_rate, manager approve", "Approved by manager"],
  ["automatic", [], "finance reopen, manager approve", "Approved by manager"],
];

describe.each(FIXTURES)("threads recorded in %s", (file) => {
  let rows;
  beforeAll(async () => {
    rows = await upgradeRows(JSON.parse(read(file)), LAST_MIGRATION[file]);
  });

  test.each(THREADS)("%s, waiting on %j, ends after %s", async (title, waiting, moves, outcome) => {
    await loadRows(rows);
    const people = await everyone();
    const { id } = await db().request.findFirstOrThrow({ where: { title } });
    let request = await getRequest(people.employee, id);
    expect(waitingOn(request)).toEqual(waiting);

    for (const [actor, type] of moves.split(", ").map((move) => move.split(" "))) {
      if (!MOVES[type])
        expect((await inboxOf(people[actor])).map(({ requestId }) => requestId)).toContain(id);
      request = await (MOVES[type] ?? answer)(people[actor], request, type);
    }
    expect(request).toMatchObject({ outcome, waitingOn: [] });
    const { checkpoints } = await getWorkflow(people.auditor, id);
    expect(checkpoints[0].path.slice(0, 2)).toEqual(["__start__", "budget_check"]);
    expect(checkpoints.at(-1)).toMatchObject({ current: true, outcome });
  });
});

// It opens no database, so once is enough.
if (onServer) {
  test("a fixture is never overwritten", () => {
    const [file] = FIXTURES;
    const before = read(file);
    const script = ["--import", "tsx", "tests/workflow/write-fixture.ts", file.replace(/\.json$/, "")];
    expect(spawnSync(process.execPath, script, { encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("choose a new name"),
    });
    expect(read(file)).toBe(before);
  });
}
