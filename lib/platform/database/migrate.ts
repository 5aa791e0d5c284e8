import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import type { Pool, PoolClient } from "pg";
import { CHECKPOINT_SCHEMA } from "./checkpointer";
import { database } from "./database";
import { LOCKS } from "./locks";

// Prisma's own ledger, so that its tools agree on what has been applied.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

/**
 * Applies the folder's new migrations, and LangGraph's. Prisma's native engine needs a download, and
 * its WebAssembly one runs a migration outside any transaction, where a crash would leave half of it.
 */
export async function migrate(folder: string): Promise<void> {
  const connection = await database().pool.connect();
  try {
    await connection.query("SELECT pg_advisory_lock($1)", [LOCKS.migrations]);
    await applyNewMigrations(connection, folder);
    const lent = { query: connection.query.bind(connection), release: () => undefined };
    const pool = { connect: async () => lent } as unknown as Pool;
    await new PostgresSaver(pool, undefined, { schema: CHECKPOINT_SCHEMA }).setup();
  } finally {
    await connection.query("SELECT pg_advisory_unlock_all()").finally(() => connection.release());
  }
}

async function applyNewMigrations(connection: PoolClient, folder: string): Promise<void> {
  await connection.query(CREATE_LEDGER);
  const ledger = await connection.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations",
  );
  const applied = ledger.rows.map((row) => row.name);
  const known = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort();
  if (applied.some((name) => !known.includes(name))) {
    throw new Error("This database was written by a newer Countersign. Upgrade before you open it.");
  }
  for (const name of known.filter((name) => !applied.includes(name))) {
    const script = await readFile(join(folder, name, "migration.sql"), "utf8");
    const checksum = createHash("sha256").update(script).digest("hex");
    // Statements sent together run as one transaction.
    await connection.query(`${script};
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES (gen_random_uuid(), '${checksum}', ${connection.escapeLiteral(name)}, now(), 1)`);
  }
}
