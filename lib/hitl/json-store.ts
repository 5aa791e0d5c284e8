import { sql } from "@/lib/platform/database/database";
import type { Thread, ThreadStore } from "./thread";

/** A thread with the state that its graph last reached. */
export type StoredThread<State> = Thread & { state?: State };

/**
 * The simplest store: one JSON document for each thread, in a table that it makes. An app that lists and
 * searches its threads will want columns instead, and a store of its own.
 */
export async function jsonStore<State>(
  table: string,
): Promise<ThreadStore<StoredThread<State>, unknown, State, undefined>> {
  await sql(`CREATE TABLE IF NOT EXISTS "${table}" (id text PRIMARY KEY, thread jsonb NOT NULL)`);
  return {
    async lock(ids) {
      const rows = await sql<{ thread: StoredThread<State> }>(
        `SELECT thread FROM "${table}" WHERE id = ANY($1) ORDER BY id FOR UPDATE`,
        [ids],
      );
      return rows.map(({ thread }) => thread);
    },
    async save(moves) {
      const threads = moves.map(({ after, state }) => ({ ...after, state: state ?? after.state }));
      for (const [index, thread] of threads.entries()) {
        // A plain insert for a new thread, so that starting one twice fails.
        const statement = moves[index]?.before
          ? `UPDATE "${table}" SET thread = $2 WHERE id = $1`
          : `INSERT INTO "${table}" VALUES ($1, $2)`;
        await sql(statement, [thread.id, JSON.stringify(thread)]);
      }
      return threads;
    },
  };
}
