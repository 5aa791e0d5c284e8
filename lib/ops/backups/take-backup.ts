import pg, { type PoolClient } from "pg";
import { LOCKS } from "@/lib/platform/database/locks";
import {
  databaseVersion,
  hasTable,
  releaseVersion,
  type SchemaVersion,
} from "@/lib/platform/database/migrate";
import { withConnection } from "@/lib/platform/database/with-connection";
import { companyName, listSequences, listTables } from "./catalog";
import type { BackupKeys } from "./encryption";
import { PENDING_JOBS } from "./pending-jobs";
import { type Batch, FORMAT, type Header, type PendingJob, type Row, type Table } from "./schema";
import { writeBackupFile } from "./write-file";

const BATCH_BYTES = 4 * 1024 * 1024;
const BATCH_ROWS = 2000;

export const NO_TIME_LIMITS = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0";

async function* fetchAll<Values extends unknown[]>(
  connection: PoolClient,
  select: string,
  atOnce: number,
): AsyncGenerator<Values[]> {
  await connection.query(`DECLARE backup NO SCROLL CURSOR FOR ${select}`);
  for (;;) {
    const { rows } = await connection.query<Values>({
      text: `FETCH ${atOnce} FROM backup`,
      rowMode: "array",
    });
    if (rows.length === 0) break;
    yield rows;
  }
  await connection.query("CLOSE backup");
}

/** Few enough that a batch of the table's largest rows stays small. Neither function reads a stored file. */
async function rowsAtOnce(connection: PoolClient, { name, columns }: Table): Promise<number> {
  const sizes = columns.map(
    ({ name, binary }) =>
      `coalesce(${binary ? "octet_length" : "pg_column_size"}(${pg.escapeIdentifier(name)}), 0)`,
  );
  const { rows } = await connection.query(`SELECT max(${[1, ...sizes].join(" + ")}) AS bytes FROM ${name}`);
  return Math.min(BATCH_ROWS, Math.ceil(BATCH_BYTES / (rows[0].bytes ?? 1)));
}

async function* contents(connection: PoolClient, header: Header): AsyncGenerator<Header | Batch> {
  yield header;
  for (const table of header.tables) {
    const values = table.columns.map(({ name, binary }) =>
      binary ? `encode(${pg.escapeIdentifier(name)}, 'base64')` : `${pg.escapeIdentifier(name)}::text`,
    );
    const atOnce = await rowsAtOnce(connection, table);
    for await (const rows of fetchAll<Row>(connection, `SELECT ${values} FROM ${table.name}`, atOnce)) {
      yield { table: table.name, rows };
    }
  }
  if (!(await hasTable(connection, "pgboss.job"))) return;
  for await (const rows of fetchAll<[PendingJob]>(connection, PENDING_JOBS, BATCH_ROWS)) {
    yield { jobs: rows.flat() };
  }
}

/** Begins the snapshot between migrations, and keeps later ones off its tables. */
async function beginSnapshot(
  connection: PoolClient,
  release: SchemaVersion,
): Promise<SchemaVersion & Pick<Header, "tables">> {
  await connection.query("SELECT pg_advisory_lock_shared($1)", [LOCKS.migrations]);
  try {
    const version = await databaseVersion(connection, release);
    if (version.migrations.length === 0)
      throw new Error("Countersign has never been started on this database.");
    const tables = await listTables(connection);
    await connection.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    await connection.query(`LOCK ${tables.map(({ name }) => name)} IN ACCESS SHARE MODE`);
    return { ...version, tables };
  } catch (error) {
    await connection.query("ROLLBACK");
    throw error;
  } finally {
    await connection.query("SELECT pg_advisory_unlock_shared($1)", [LOCKS.migrations]);
  }
}

async function readSequences(connection: PoolClient): Promise<Header["sequences"]> {
  const sequences: Header["sequences"] = [];
  for (const name of await listSequences(connection)) {
    const { rows } = await connection.query(
      `SELECT last_value::text AS value, is_called AS used FROM ${name}`,
    );
    sequences.push({ name, ...rows[0] });
  }
  return sequences;
}

/** Writes one snapshot of the open database to a new file. Resolves to the company's name, if there is one. */
export function takeBackup(
  file: string,
  migrations: string,
  secretFingerprint: string | null,
  keys: BackupKeys = {},
): Promise<string | undefined> {
  return withConnection(async (connection) => {
    await connection.query(NO_TIME_LIMITS);
    const snapshot = await beginSnapshot(connection, await releaseVersion(migrations));
    try {
      const company = await companyName(connection);
      const header: Header = {
        countersignBackup: FORMAT,
        takenAt: new Date().toISOString(),
        secretFingerprint,
        ...snapshot,
        sequences: await readSequences(connection),
      };
      await writeBackupFile(file, contents(connection, header), keys);
      return company;
    } finally {
      await connection.query("ROLLBACK");
    }
  });
}
