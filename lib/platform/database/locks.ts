import { setTimeout as sleep } from "node:timers/promises";
import { database, type LockMode, openTransaction, sql } from "./database";
import { sentTogether } from "./group-commands";
import { withConnection } from "./with-connection";

/** Keys of the advisory locks that are not made from a name. */
export const LOCKS = {
  migrations: 7_410_001,
  directory: 7_410_002,
  start: 7_410_003,
  inUse: 7_410_004,
} as const;

const takeLocks = sentTogether(
  async (wanted: { names: string[]; mode: LockMode }[]) => {
    // Sorting keeps two commands from waiting on each other.
    const locks = wanted.flatMap(({ names, mode }) => names.map((name) => [name, mode]));
    await sql(
      `SELECT CASE lock->>1 WHEN 'shared' THEN pg_advisory_xact_lock_shared(key) ELSE pg_advisory_xact_lock(key) END
       FROM json_array_elements($1) lock, hashtextextended(lock->>0, 0) key`,
      [JSON.stringify(locks.sort())],
    );
  },
  { takesLocks: true },
);

/** Keeps out the other commands of a group, which no lock in the database does. Call it before locking rows. */
export function claimInGroup(names: string[], mode: LockMode = "exclusive"): void {
  openTransaction.getStore()?.claim?.(names, mode);
}

/** Holds each name until the transaction ends. A statement that is sent with it, and after it, runs under the locks. */
export async function lockNames(names: string[], mode: LockMode = "exclusive"): Promise<void> {
  if (names.length === 0) return;
  claimInGroup(names, mode);
  await takeLocks({ names: [...new Set(names)], mode });
}

/** The same for one of `LOCKS`. */
export async function lockKey(key: number, mode: LockMode): Promise<void> {
  await sql(`SELECT pg_advisory_xact_lock${mode === "shared" ? "_shared" : ""}(${key})`, []);
}

/** For a part of the start that takes many transactions, and that two servers must not do at once. */
export async function oneServerAtATime<Value>(work: () => Promise<Value>): Promise<Value> {
  // The embedded database has one server, and no second connection to hold a lock on.
  if (database().pool.options.max === 1) return work();
  return withConnection(async (connection) => {
    await connection.query("SELECT pg_advisory_lock($1)", [LOCKS.start]);
    try {
      return await work();
    } finally {
      // This fails only on a connection that is gone, and its lock with it.
      await connection.query("SELECT pg_advisory_unlock($1)", [LOCKS.start]).catch(() => undefined);
    }
  });
}

const FIRST_TRY_MS = 20;
const LONGEST_TRY_MS = 2000;
const LONGEST_REST_MS = 1000;

/**
 * Takes one of `LOCKS` alone. Everyone who wants to share a lock queues behind someone who waits to have it alone, so
 * one long command would hold them all up. This waits in short tries instead, with rests in which they go on.
 */
export async function lockKeyWithoutQueueing(key: number): Promise<void> {
  for (let wait = FIRST_TRY_MS; wait < LONGEST_TRY_MS; wait = Math.ceil(wait * 1.25)) {
    const [, [lock]] = await Promise.all([
      sql(`DO $$ DECLARE usual text := current_setting('lock_timeout'); BEGIN
          PERFORM set_config('lock_timeout', '${wait}', true);
          PERFORM pg_advisory_xact_lock(${key});
          PERFORM set_config('lock_timeout', usual, true);
        EXCEPTION WHEN lock_not_available THEN NULL; END $$`),
      sql<{ isHeld: boolean }>(`SELECT pg_try_advisory_xact_lock(${key}) AS "isHeld"`),
    ]);
    if (lock?.isHeld) return;
    await sleep(Math.min(4 * wait, LONGEST_REST_MS));
  }
  await lockKey(key, "exclusive");
}
