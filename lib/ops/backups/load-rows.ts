import pg, { type PoolClient } from "pg";
import { inBatches } from "@/lib/platform/in-batches";
import type { Row, Table } from "./schema";

// Well under the protocol's limit.
const VALUES_AT_ONCE = 10_000;

/**
 * Empties the tables of what migrations put there, and lifts their triggers and foreign keys, which needs only
 * their owner. Resolves to a way to put those back, which checks every key. Call both in one transaction.
 */
export async function openForLoading(connection: PoolClient, tables: Table[]): Promise<() => Promise<void>> {
  const names = tables.map(({ name }) => name);
  const { rows: keys } = await connection.query<{ lift: string; restore: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS restore
     FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND conrelid = ANY($1::text[]::regclass[])`,
    [names],
  );
  const triggers = (verb: string): string[] =>
    names.map((name) => `ALTER TABLE ${name} ${verb} TRIGGER USER`);
  const emptying = names.map((name) => `DELETE FROM ${name}`);
  await connection.query([...keys.map(({ lift }) => lift), ...triggers("DISABLE"), ...emptying].join(";"));
  return async () => {
    await connection.query([...keys.map(({ restore }) => restore), ...triggers("ENABLE")].join(";"));
  };
}

export async function insertRows(
  connection: PoolClient,
  { name, columns }: Table,
  rows: Row[],
): Promise<void> {
  const names = columns.map((column) => pg.escapeIdentifier(column.name));
  const atOnce = Math.floor(VALUES_AT_ONCE / columns.length);
  for (const batch of inBatches(rows, atOnce)) {
    const values: (string | Buffer | null)[] = [];
    const tuples = batch.map((row) => {
      const places = row.map((value, index) =>
        values.push(value !== null && columns[index]?.binary ? Buffer.from(value, "base64") : value),
      );
      return `($${places.join(",$")})`;
    });
    await connection.query(`INSERT INTO ${name} (${names}) OVERRIDING SYSTEM VALUE VALUES ${tuples}`, values);
  }
}
