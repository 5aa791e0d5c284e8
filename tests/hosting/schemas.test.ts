import { expect, inject, test } from "vitest";
import { backUp } from "@/bin/back-up";
import { restore } from "@/bin/restore";
import { connectDatabase, startDatabase } from "@/bin/start-database";
import { db } from "@/lib/platform/database/database";
import { startJobs } from "@/lib/platform/services/jobs";
import { inside, MIGRATIONS, SECRET, useScratch } from "../backups/support";
import { answer, createCompany, everyone, submit } from "../support/company";
import { createDatabase, queryOnce } from "../support/postgres-server";
import { managedDatabase, schemasFor } from "./support";

const scratch = useScratch();
const installAt = ({ databaseUrl }) => ({
  databaseUrl,
  databaseTimeout: 10,
  dataDir: scratch.path(),
  secret: SECRET,
});

async function started(install, work) {
  const close = await startDatabase(install, MIGRATIONS);
  try {
    return await work();
  } finally {
    await close();
  }
}

test("with no right to create schemas, a company moves from its role's schema to one named in the address", async () => {
  const first = await managedDatabase((role) => schemasFor(role, role, "langgraph", "pgboss"));
  const request = await started(installAt(first), async () => {
    await (await startJobs([]))();
    return submit((await createCompany()).employee, "1500");
  });
  expect(await queryOnce(first.adminUrl, `SELECT status FROM ${first.role}.request`)).toEqual([
    { status: "pending" },
  ]);
  const file = scratch.path();
  await backUp(installAt(first), file, MIGRATIONS);

  const neighbour =
    "CREATE TABLE company (name text); CREATE TABLE _prisma_migrations (migration_name text);";
  const second = await managedDatabase(
    (role) => neighbour + schemasFor(role, '"Our-Expenses"', "langgraph", "pgboss"),
    "&schema=Our-Expenses",
  );
  // A start that was never set up, which the restore has to clear.
  await started(installAt(second), async () => undefined);
  expect(await restore(installAt(second), file, MIGRATIONS)).toMatchObject({
    company: "Test Co",
    leftOut: [],
  });
  await started(installAt(second), async () => {
    await answer((await everyone()).manager, request);
    expect(await db().request.count({ where: { status: "approved" } })).toBe(1);
  });
  expect(await queryOnce(second.adminUrl, 'SELECT status FROM "Our-Expenses".request')).toEqual([
    { status: "approved" },
  ]);
  expect(await queryOnce(second.adminUrl, "TABLE public._prisma_migrations")).toEqual([]);

  await expect(connectDatabase({ databaseUrl: second.databaseUrl.replace("Our-", "other") })).rejects.toThrow(
    "already holds Countersign in the schema Our-Expenses",
  );
});

test("a user who lacks rights is told what the owner must run", async () => {
  const place = await managedDatabase(() => "CREATE SCHEMA langgraph", "&schema=expenses");
  const { role } = place;
  await expect(startDatabase(installAt(place), MIGRATIONS)).rejects.toThrow(
    `run: CREATE SCHEMA expenses AUTHORIZATION ${role}; GRANT USAGE, CREATE ON SCHEMA langgraph TO ${role}; CREATE SCHEMA pgboss AUTHORIZATION ${role};`,
  );
});

test("tables that 0.1.0 put in public are still used, though the address names a schema", async () => {
  const url = await createDatabase(inject("postgresUrl"), "migrated");
  await queryOnce(url, "INSERT INTO department (id, name) VALUES (gen_random_uuid(), 'Kept')");
  const found = await inside({ databaseUrl: `${url}&schema=expenses` }, () => db().department.findMany());
  expect(found).toMatchObject([{ name: "Kept" }]);
});

test.each(["pgboss", "pg_mine", 'a"b', "x".repeat(64)])("the schema %s is refused", async (schema) => {
  const databaseUrl = `${inject("postgresUrl")}&schema=${encodeURIComponent(schema)}`;
  await expect(connectDatabase({ databaseUrl })).rejects.toThrow("The schema in DATABASE_URL must");
});
