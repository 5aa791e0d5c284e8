import type { PoolClient } from "pg";
import { LOCKS } from "@/lib/platform/database/locks";
import { databaseVersion, migrateTo, releaseVersion } from "@/lib/platform/database/migrate";
import { withConnection } from "@/lib/platform/database/with-connection";
import { companyName, listSequences, listTables } from "./catalog";
import { clearDatabase } from "./clear-database";
import type { BackupKeys } from "./encryption";
import { insertRows, openForLoading } from "./load-rows";
import { prepareQueue } from "./pending-jobs";
import { readBatches } from "./read-file";
import type { Batch, Header } from "./schema";
import { NO_TIME_LIMITS } from "./take-backup";

export interface Restored {
  company?: string;
  /** Tables that someone added beside Countersign's, which its migrations therefore do not make. */
  leftOut: string[];
}

const LOCK_NOT_AVAILABLE = "55P03";
// The wait before a receipt is deleted starts again, or restoring an old backup would delete its removed ones at once.
const NOT_LOADED = /\."?unused_receipt"?$/;

/** Held until the connection closes. The short wait is for a server that has only just stopped. */
async function keepServersOut(connection: PoolClient): Promise<void> {
  await connection
    .query(`SET LOCAL lock_timeout = '1s'; SELECT pg_advisory_lock(${LOCKS.inUse})`)
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== LOCK_NOT_AVAILABLE) throw error;
      throw new Error("Another Countersign is using the database at DATABASE_URL. Stop it first.");
    });
}

async function listRelations(connection: PoolClient): Promise<string[]> {
  return [...(await listTables(connection)).map(({ name }) => name), ...(await listSequences(connection))];
}

/** One transaction, so the company arrives whole or not at all. Only the tables and sequences in `made` are written. */
async function load(
  connection: PoolClient,
  batches: AsyncIterable<Batch>,
  header: Header,
  made: string[],
): Promise<void> {
  const tables = header.tables.filter(({ name }) => made.includes(name));
  const queueJobs = await prepareQueue(connection);
  await connection.query("BEGIN");
  try {
    const finishLoading = await openForLoading(connection, tables);
    for await (const batch of batches) {
      if ("jobs" in batch) {
        await queueJobs(batch.jobs);
        continue;
      }
      const table = tables.find(({ name }) => name === batch.table);
      if (table && !NOT_LOADED.test(table.name)) await insertRows(connection, table, batch.rows);
    }
    for (const { name, value, used } of header.sequences) {
      if (made.includes(name)) await connection.query("SELECT setval($1, $2, $3)", [name, value, used]);
    }
    await connection.query(`ANALYZE ${tables.map(({ name }) => name)}`);
    await finishLoading();
    await connection.query("COMMIT");
  } catch (error) {
    await connection.query("ROLLBACK");
    throw error;
  }
}

/**
 * Loads a checked file into the open database. Migrations commit apart from the load, because PostgreSQL refuses
 * an enum's new value in the transaction that added it. Before the load the tables are empty, as after a first
 * start, and after it they are a whole company that any start would go on migrating.
 */
export function restoreBackup(
  file: string,
  header: Header,
  migrations: string,
  keys: BackupKeys,
): Promise<Restored> {
  return withConnection(async (connection) => {
    await connection.query(NO_TIME_LIMITS);
    await keepServersOut(connection);
    const release = await releaseVersion(migrations);
    const found = await databaseVersion(connection, release);
    const present = await companyName(connection);
    if (present !== undefined) {
      throw new Error(
        `This database already holds a company, ${present}. Restore into a new DATA_DIR or an empty database.`,
      );
    }

    await clearDatabase(connection, migrations, found.migrations);
    const foreign = await listRelations(connection);
    await migrateTo(connection, migrations, header);
    const made = (await listRelations(connection)).filter((name) => !foreign.includes(name));
    await load(connection, readBatches(file, header, keys), header, made);
    await migrateTo(connection, migrations, release).catch(({ message }: Error) => {
      throw new Error(`The backup was loaded whole, but a newer migration failed on it (${message}).`);
    });
    return {
      company: await companyName(connection),
      leftOut: header.tables.map(({ name }) => name).filter((name) => !made.includes(name)),
    };
  });
}
