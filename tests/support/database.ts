import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, inject } from "vitest";
import { startDatabase } from "@/bin/start-database";
import { setConfig } from "@/lib/platform/config";
import { sql } from "@/lib/platform/database/database";
import { createDatabase } from "./postgres-server";

export const onServer = process.env.TEST_DATABASE === "server";

export async function emptyDatabase() {
  const tables = await sql(`SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
    WHERE schemaname IN ('public', 'langgraph') AND tablename NOT LIKE '%migrations'`);
  // Far quicker than TRUNCATE on small tables. The replica role skips foreign keys, so order does not matter.
  await sql(`SET LOCAL session_replication_role = replica; ${tables.map(({ name }) => `DELETE FROM ${name};`).join("")}
    SELECT setval('request_number_seq', 1, false)`);
}

/** Gives the file its own database, of the kind that this test project is for, and empties it for each test. */
export function useDatabase({ emptyForEach = true } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "countersign-test-"));
  const opened: { url?: string; stop?: () => Promise<void> } = {};
  beforeAll(async () => {
    setConfig({
      appUrl: "http://127.0.0.1:3000",
      secret: "a secret for tests, long enough to pass",
      apiCallsPerMinute: 6000,
    });
    if (onServer) opened.url = await createDatabase(inject("postgresUrl"), "migrated");
    else cpSync(inject("embeddedTemplate"), dataDir, { recursive: true });
    opened.stop = await startDatabase({ databaseUrl: opened.url, dataDir }, "prisma/migrations");
  });
  if (emptyForEach) beforeEach(emptyDatabase);
  afterAll(async () => {
    await opened.stop?.();
    rmSync(dataDir, { recursive: true });
  });
  return opened;
}
