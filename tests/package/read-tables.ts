import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { queryOnce } from "../support/postgres-server";

async function readAll(query) {
  const names = await query(`SELECT schemaname, tablename FROM pg_tables
    WHERE schemaname IN ('public', 'langgraph') AND tablename <> '_prisma_migrations'`);
  const tables = {};
  for (const { schemaname, tablename } of names) {
    const rows = await query(`SELECT to_jsonb(t) AS row FROM ${schemaname}."${tablename}" t`);
    tables[tablename] = rows.map(({ row }) => row);
  }
  return tables;
}

/** Every row of a stopped install, by table, read without the product's code. */
export async function readTables({ DATA_DIR, DATABASE_URL }) {
  if (DATABASE_URL) {
    const url = new URL(DATABASE_URL);
    url.searchParams.set("options", "-c timezone=UTC");
    return readAll((text) => queryOnce(url.href, text));
  }
  // A copy, so that the product finds the folder just as it was left.
  const copy = mkdtempSync(join(tmpdir(), "countersign-copy-"));
  cpSync(join(DATA_DIR, "database"), copy, { recursive: true });
  const database = await PGlite.create(copy);
  try {
    await database.exec("SET timezone = 'UTC'");
    return await readAll(async (text) => (await database.query(text)).rows);
  } finally {
    await database.close();
    rmSync(copy, { recursive: true });
  }
}
