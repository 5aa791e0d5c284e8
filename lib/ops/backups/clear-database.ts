import type { PoolClient } from "pg";
import { CHECKPOINT_SCHEMA } from "@/lib/platform/database/database";
import { LEDGER, readMigration } from "@/lib/platform/database/migrate";

const MADE =
  /\b(?:TABLE|VIEW|SEQUENCE|TYPE|DOMAIN|FUNCTION|PROCEDURE|RENAME TO)\s+(?:IF NOT EXISTS\s+)?"?(\w+)/gi;

const DROPS = `SELECT format('DROP %s IF EXISTS %s CASCADE', replace(type, 'composite ', ''), identity) AS statement
  FROM (
    SELECT tableoid, oid FROM pg_class WHERE relname = ANY($1) AND relkind IN ('r', 'p', 'v', 'm', 'S', 'c')
    UNION ALL SELECT tableoid, oid FROM pg_type WHERE typname = ANY($1) AND typtype IN ('e', 'd')
    UNION ALL SELECT tableoid, oid FROM pg_proc WHERE proname = ANY($1)
  ) AS made (catalog, id), pg_identify_object(catalog, id, 0) WHERE schema = quote_ident(current_schema())`;

/** Undoes a start that was never set up. Only what its migrations name is dropped: the rest is someone else's. */
export async function clearDatabase(
  connection: PoolClient,
  folder: string,
  applied: string[],
): Promise<void> {
  if (applied.length === 0) return;
  const scripts = await Promise.all(applied.map((name) => readMigration(folder, name)));
  const names = [...scripts.join("\n").matchAll(MADE)].map(([, name]) => name);
  const { rows } = await connection.query<{ statement: string }>(DROPS, [[LEDGER, ...names]]);
  // Not their schema, which this user may have no right to make again.
  const checkpoints = await connection.query<{ statement: string }>(
    "SELECT format('DROP TABLE %I.%I CASCADE', schemaname, tablename) AS statement FROM pg_tables WHERE schemaname = $1",
    [CHECKPOINT_SCHEMA],
  );
  // Statements sent together run as one transaction.
  await connection.query([...checkpoints.rows, ...rows].map((row) => row.statement).join(";"));
}
