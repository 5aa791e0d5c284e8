import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, inject } from "vitest";
import { connectDatabase } from "@/bin/start-database";
import { setConfig } from "@/lib/platform/config";
import { sql } from "@/lib/platform/database/database";
import { queryOnce } from "../support/postgres-server";

export const MIGRATIONS = "prisma/migrations";
export const SECRET = "a secret for tests, long enough to pass";

export function useScratch() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-test-"));
  beforeAll(() => setConfig({ appUrl: "http://127.0.0.1:3000", secret: SECRET, apiCallsPerMinute: 6000 }));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = () => join(folder, randomUUID().slice(0, 8));

  return {
    path,
    /** An embedded database that was started and never set up, or an empty one whose owner is no superuser. */
    async install(kind) {
      const install = { dataDir: path(), secret: SECRET };
      if (kind === "embedded") {
        cpSync(inject("embeddedTemplate"), install.dataDir, { recursive: true });
        return install;
      }
      const url = new URL(inject("postgresUrl"));
      const name = `owner_${randomUUID().slice(0, 8)}`;
      await queryOnce(url.href, `CREATE ROLE ${name} LOGIN`);
      await queryOnce(url.href, `CREATE DATABASE ${name} OWNER ${name}`);
      return { ...install, databaseUrl: Object.assign(url, { username: name, pathname: name }).href };
    },
    /** The migrations of a later release. */
    laterRelease(...scripts) {
      const migrations = path();
      cpSync(MIGRATIONS, migrations, { recursive: true });
      for (const [index, script] of scripts.entries()) {
        mkdirSync(join(migrations, `900${index}_later`));
        writeFileSync(join(migrations, `900${index}_later`, "migration.sql"), script);
      }
      return migrations;
    },
  };
}

/** Opens the database without migrating it. */
export async function inside(install, work) {
  const close = await connectDatabase(install, { serving: true });
  try {
    return await work();
  } finally {
    await close();
  }
}

/** A digest of every table's rows, with the sequences, constraints and triggers. */
export async function everything() {
  const tables = await sql(`SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
    WHERE schemaname IN ('public', 'langgraph') AND tablename <> '_prisma_migrations'`);
  const rows = {};
  for (const { name } of tables) {
    const digests = await sql(`SELECT md5(to_jsonb(t)::text) FROM ${name} t`);
    rows[name] = digests.map(({ md5 }) => md5).sort();
  }
  return {
    rows,
    sequences: await sql("SELECT sequencename, last_value FROM pg_sequences ORDER BY 1"),
    keys: await sql(`SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint
      WHERE contype = 'f' AND connamespace = 'public'::regnamespace ORDER BY 1`),
    triggers: await sql(`SELECT tgrelid::regclass::text COLLATE "C", tgname, tgenabled FROM pg_trigger
      WHERE NOT tgisinternal ORDER BY 1, 2`),
  };
}
