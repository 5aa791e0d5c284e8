import { expect, test } from "vitest";
import { afterCommit, db, sendLater, sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { onServer, useDatabase } from "../support/database";

useDatabase();

const add = (name) =>
  sendLater({ text: "INSERT INTO department VALUES (gen_random_uuid(), $1)", values: [name] });
const names = async () =>
  (await db().department.findMany({ orderBy: { name: "asc" } })).map(({ name }) => name);

test("a held write is seen by the next query, Prisma's too, and is committed", async () => {
  await transaction(async () => {
    add("A");
    expect(await names()).toEqual(["A"]);
    add("B");
  });
  expect(await names()).toEqual(["A", "B"]);
});

test.each([
  ["a held write fails at the commit", async () => add("A"), "department_name_key"],
  ["a failure is caught and ignored", () => sql("SELECT 1 / 0").catch(() => undefined), "division by zero"],
  ["the work throws", () => Promise.reject(new Error("Refused")), "Refused"],
])("when %s, the command fails with the cause and leaves nothing", async (_, finish, cause) => {
  let told = false;
  const run = transaction(async () => {
    add("A");
    afterCommit(() => {
      told = true;
    });
    await finish();
  });
  await expect(run).rejects.toThrow(cause);
  expect([await names(), told]).toEqual([[], false]);
  await transaction(async () => add("C"));
  expect(await names()).toEqual(["C"]);
});

test.runIf(onServer)("a deadlock is retried, also one that comes with the commit", async () => {
  let arrived = 0;
  const cross = (first, second) =>
    transaction(async () => {
      lockNames([first]);
      await sql("SELECT");
      arrived++;
      await expect.poll(() => arrived).toBeGreaterThan(1);
      add(first);
      lockNames([second]);
    });
  await Promise.all([cross("A", "B"), cross("B", "A")]);
  expect([await names(), arrived]).toEqual([["A", "B"], 3]);
});
