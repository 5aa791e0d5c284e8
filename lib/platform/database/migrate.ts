import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import type { Pool, PoolClient } from "pg";
import { CHECKPOINT_SCHEMA } from "./database";
import { LOCKS } from "./locks";
import { createJobTables, prepareSchemas, withoutCreateSchema } from "./schemas";
import { withConnection } from "./with-connection";

/** Where a database, a backup or a release stands. */
export interface SchemaVersion {
  migrations: string[];
  /** How many of LangGraph's own migrations. */
  checkpointMigrations: number;
}

export const LEDGER = "_prisma_migrations";
export const CHECKPOINT_LEDGER = "checkpoint_migrations";

// Prisma's own ledger, so that its tools agree on what has been applied.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS ${LEDGER} (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

export async function hasTable(connection: PoolClient, name: string): Promise<boolean> {
  // Looking into a schema that this user may not enter would be an error.
  const { rows } = await connection.query(
    `SELECT WHERE CASE WHEN strpos($1, '.') = 0 OR has_schema_privilege(to_regnamespace(split_part($1, '.', 1))::oid, 'USAGE')
       THEN to_regclass($1) IS NOT NULL END`,
    [name],
  );
  return rows.length > 0;
}

export function readMigration(folder: string, name: string): Promise<string> {
  return readFile(join(folder, name, "migration.sql"), "utf8");
}

/**
 * Runs LangGraph's `setup()`, which cannot be told where to stop, and drops its statements past `limit`
 * migrations. Resolves to the number that it has in all.
 */
async function setUpCheckpoints(connection: PoolClient | undefined, limit: number): Promise<number> {
  let reached = 0;
  async function query(text: string, values?: number[]): Promise<unknown> {
    const script = withoutCreateSchema(text);
    const result =
      connection && script && reached < limit ? await connection.query(script, values) : { rows: [] };
    if (text.includes(CHECKPOINT_LEDGER) && values?.[0] !== undefined) reached = values[0] + 1;
    return result;
  }
  const pool = { connect: async () => ({ query, release: () => undefined }) } as unknown as Pool;
  await new PostgresSaver(pool, undefined, { schema: CHECKPOINT_SCHEMA }).setup();
  return reached;
}

export async function releaseVersion(folder: string): Promise<SchemaVersion> {
  return {
    migrations: (await readdir(folder)).filter((name) => /^\d/.test(name)).sort(),
    checkpointMigrations: await setUpCheckpoints(undefined, 0),
  };
}

export function isNewer(version: SchemaVersion, than: SchemaVersion): boolean {
  return (
    version.checkpointMigrations > than.checkpointMigrations ||
    version.migrations.some((name) => !than.migrations.includes(name))
  );
}

/** Refuses a database that is ahead of `release`. */
export async function databaseVersion(
  connection: PoolClient,
  release: SchemaVersion,
): Promise<SchemaVersion> {
  async function column(table: string, name: string): Promise<string[]> {
    if (!(await hasTable(connection, table))) return [];
    return (await connection.query(`SELECT ${name} FROM ${table}`)).rows.map((row) => row[name]);
  }
  const version = {
    migrations: (await column(LEDGER, "migration_name")).sort(),
    checkpointMigrations: (await column(`${CHECKPOINT_SCHEMA}.${CHECKPOINT_LEDGER}`, "v")).length,
  };
  if (isNewer(version, release)) {
    throw new Error("This database was written by a newer Countersign. Upgrade before you open it.");
  }
  return version;
}

/**
 * Applies the folder's new migrations, and LangGraph's. Prisma's native engine needs a download, and
 * its WebAssembly one runs a migration outside any transaction, where a crash would leave half of it.
 */
export function migrate(folder: string): Promise<void> {
  return withConnection(async (connection) => {
    await connection.query("SELECT pg_advisory_lock($1)", [LOCKS.migrations]);
    try {
      await migrateTo(connection, folder, await releaseVersion(folder));
    } finally {
      await connection.query("SELECT pg_advisory_unlock($1)", [LOCKS.migrations]);
    }
  });
}

/** The caller keeps other processes out. */
export async function migrateTo(
  connection: PoolClient,
  folder: string,
  target: SchemaVersion,
): Promise<void> {
  const found = await databaseVersion(connection, target);
  if (isNewer(target, found)) {
    await prepareSchemas(connection);
    await connection.query(CREATE_LEDGER);
  }
  for (const name of target.migrations.filter((name) => !found.migrations.includes(name))) {
    const script = await readMigration(folder, name);
    const checksum = createHash("sha256").update(script).digest("hex");
    // Statements sent together run as one transaction.
    await connection.query(`${script};
      INSERT INTO ${LEDGER} (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES (gen_random_uuid(), '${checksum}', ${connection.escapeLiteral(name)}, now(), 1)`);
  }
  await setUpCheckpoints(connection, target.checkpointMigrations);
  await createJobTables(connection);
}
