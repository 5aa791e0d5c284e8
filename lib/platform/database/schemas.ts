import type { PoolClient } from "pg";
import PgBoss from "pg-boss";
import { CHECKPOINT_SCHEMA } from "./database";

const JOB_SCHEMA = "pgboss";
/** The libraries' schemas, which have the same names in every database. */
export const FIXED_SCHEMAS = [CHECKPOINT_SCHEMA, JOB_SCHEMA];

/** PostgreSQL asks for the right to create a schema even when it exists, so the libraries' scripts must not try. */
export function withoutCreateSchema(script: string): string {
  return script.replace(/CREATE SCHEMA IF NOT EXISTS "?\w+"?/, "");
}

/** Makes the schemas that were not made in advance, or says what an administrator must do. */
export async function prepareSchemas(connection: PoolClient): Promise<void> {
  const { rows } = await connection.query<{ name: string; role: string; exists: boolean; allowed: boolean }>(
    `SELECT quote_ident(name) AS name, quote_ident(current_user) AS role, n.oid IS NOT NULL AS exists,
       coalesce(has_schema_privilege(n.oid, 'USAGE') AND has_schema_privilege(n.oid, 'CREATE'),
         has_database_privilege(current_database(), 'CREATE')) AS allowed
     FROM unnest(parse_ident(current_setting('search_path')) || $1::text[]) WITH ORDINALITY AS wanted (name, place)
       LEFT JOIN pg_namespace n ON nspname = name ORDER BY place`,
    [FIXED_SCHEMAS],
  );
  const remedies = rows
    .filter(({ allowed }) => !allowed)
    .map(({ name, role, exists }) =>
      exists
        ? `GRANT USAGE, CREATE ON SCHEMA ${name} TO ${role};`
        : `CREATE SCHEMA ${name} AUTHORIZATION ${role};`,
    );
  if (remedies.length > 0) {
    throw new Error(
      `The user in DATABASE_URL may not create its tables. Have the database's owner run: ${remedies.join(" ")}`,
    );
  }
  for (const { name, exists } of rows) if (!exists) await connection.query(`CREATE SCHEMA ${name}`);
}

/** pg-boss would make its tables as it starts, but only with the right to create schemas. */
export async function createJobTables(connection: PoolClient): Promise<void> {
  const { rows } = await connection.query(
    `SELECT FROM pg_namespace WHERE nspname = '${JOB_SCHEMA}' AND to_regclass('${JOB_SCHEMA}.version') IS NULL`,
  );
  if (rows.length > 0) await connection.query(withoutCreateSchema(PgBoss.getConstructionPlans(JOB_SCHEMA)));
}
