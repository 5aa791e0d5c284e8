import { database, sql } from "./database";

/** Keys of the advisory locks that are not made from a name. */
export const LOCKS = {
  migrations: 7_410_001,
  directory: 7_410_002,
  start: 7_410_003,
  inUse: 7_410_004,
} as const;

/** Holds each name until the transaction ends. Sorting keeps two commands from waiting on each other. */
export async function lockNames(names: string[], mode: "exclusive" | "shared" = "exclusive"): Promise<void> {
  if (names.length === 0) return;
  await sql(
    `SELECT pg_advisory_xact_lock${mode === "shared" ? "_shared" : ""}(hashtextextended(name, 0)) FROM unnest($1::text[]) name`,
    [[...new Set(names)].sort()],
  );
}

/** The same for one of `LOCKS`. */
export async function lockKey(key: number, mode: "exclusive" | "shared"): Promise<void> {
  await sql(`SELECT pg_advisory_xact_lock${mode === "shared" ? "_shared" : ""}(${key})`, []);
}

/** For a part of the start that takes many transactions, and that two servers must not do at once. */
export async function oneServerAtATime<Value>(work: () => Promise<Value>): Promise<Value> {
  const { pool } = database();
  // The embedded database has one server, and no second connection to hold a lock on.
  if (pool.options.max === 1) return work();
  const connection = await pool.connect();
  try {
    await connection.query("SELECT pg_advisory_lock($1)", [LOCKS.start]);
    return await work();
  } finally {
    connection.release(true);
  }
}
