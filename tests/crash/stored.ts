import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";

/** Opens the database with a stock driver. No server may be running on an embedded one. */
export async function withStored({ DATABASE_URL, DATA_DIR }, work) {
  const database = DATABASE_URL
    ? new pg.Pool({ connectionString: DATABASE_URL, max: 1 })
    : await PGlite.create(join(DATA_DIR, "database"));
  try {
    return await work(database);
  } finally {
    await (DATABASE_URL ? database.end() : database.close());
  }
}

/**
 * A failed delivery waits up to a day for its next try, and a dead server's job a minute to be noticed.
 * This makes those times have passed. It adds no job and changes no job's state.
 */
export async function skipWaits(database) {
  await database.query(`UPDATE pgboss.job SET retry_delay = 0,
    start_after = now() - interval '1 hour', started_on = started_on - interval '1 hour' WHERE state < 'completed'`);
  await database.query(`UPDATE delivery SET "nextTryAt" = "nextTryAt" - interval '2 days',
    "heldUntil" = "heldUntil" - interval '1 hour' WHERE status = 'pending'`);
}
