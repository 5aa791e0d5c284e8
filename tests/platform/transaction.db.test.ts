import { expect, onTestFinished, test, vi } from "vitest";
import { afterCommit, database, db, sendAhead, sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { onServer, useDatabase } from "../support/database";

useDatabase();

const add = (name) => sql("INSERT INTO department VALUES (gen_random_uuid(), $1)", [name]);
const names = async () =>
  (await db().department.findMany({ orderBy: { name: "asc" } })).map(({ name }) => name);

/** Prisma does this by itself for some writes, and its commit must not end the command. */
async function commitThroughPrisma() {
  await database().prisma.$transaction([db().department.create({ data: { name: "B" } })]);
  throw new Error("Refused");
}

test("plain SQL and Prisma share one transaction, and it is committed", async () => {
  await transaction(async () => {
    await add("A");
    expect(await names()).toEqual(["A"]);
    const [{ id }] = await sql("SELECT txid_current()::text AS id");
    expect(await db().$queryRaw`SELECT txid_current()::text AS id`).toEqual([{ id }]);
    await add("B");
  });
  expect(await names()).toEqual(["A", "B"]);
});

test.each([
  ["a write fails", () => add("A"), "department_name_key"],
  ["a failure is caught and ignored", () => sql("SELECT 1 / 0").catch(() => undefined), "division by zero"],
  ["one of Prisma's is", () => db().$queryRaw`SELECT 1 / 0`.catch(() => undefined), "division by zero"],
  ["a statement that was sent ahead fails", () => sendAhead({ text: "SELECT 1 / 0" }), "division by zero"],
  ["Prisma commits by itself, and then the work throws", commitThroughPrisma, "Refused"],
  ["the work throws", () => Promise.reject(new Error("Refused")), "Refused"],
])("when %s, the command fails with the cause and leaves nothing", async (_, finish, cause) => {
  let told = false;
  const run = transaction(async () => {
    await add("A");
    afterCommit(() => {
      told = true;
    });
    await finish();
  });
  await expect(run).rejects.toThrow(cause);
  expect([await names(), told]).toEqual([[], false]);
  await transaction(() => add("C"));
  expect(await names()).toEqual(["C"]);
});

test.runIf(onServer)(
  "Prisma's queries of one moment each run in their own caller's transaction",
  async () => {
    const seen = (name) =>
      transaction(async () => {
        await add(name);
        const found = await Promise.all(
          ["A", "B"].map((name) => db().department.findFirst({ where: { name } })),
        );
        looked++;
        await expect.poll(() => looked).toBe(2);
        return found.map((row) => row?.name);
      });
    let looked = 0;

    expect(await Promise.all([seen("A"), seen("B")])).toEqual([
      ["A", undefined],
      [undefined, "B"],
    ]);
    expect(await names()).toEqual(["A", "B"]);
  },
);

test("work that never ends is rolled back after two minutes", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const endless = transaction(async () => {
    await add("A");
    vi.advanceTimersByTime(120_000);
    await new Promise(() => undefined);
  });
  await expect(endless).rejects.toThrow("took too long");
  expect(await names()).toEqual([]);
});

test("a script that fails inside its own transaction leaves its connection usable", async () => {
  await expect(sql("BEGIN; SELECT 1 / 0; COMMIT;")).rejects.toThrow("division by zero");
  expect(await Promise.all([names(), names(), names()])).toEqual([[], [], []]);
});

const lockThroughPrisma = ([name]) =>
  db().$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;

test.runIf(onServer).each([
  ["plain SQL", lockNames],
  ["Prisma", lockThroughPrisma],
])("a deadlock that %s meets is retried", async (_, lock) => {
  let arrived = 0;
  const cross = (first, second) =>
    transaction(async () => {
      await lockNames([first]);
      arrived++;
      await expect.poll(() => arrived).toBeGreaterThan(1);
      await add(first);
      await lock([second]);
    });
  await Promise.all([cross("A", "B"), cross("B", "A")]);
  expect([await names(), arrived]).toEqual([["A", "B"], 3]);
});
