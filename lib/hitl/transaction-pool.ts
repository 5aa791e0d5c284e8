import type { Pool, QueryConfig } from "pg";
import { database, openTransaction, query } from "@/lib/platform/database/database";

function queryIn(statement: string | QueryConfig, values?: unknown[]): Promise<unknown> {
  return query(typeof statement === "string" ? { text: statement, values } : statement);
}

/** The running transaction, as a connection that cannot begin or end one. */
const joined = {
  query: async (statement: string | QueryConfig, values?: unknown[]): Promise<unknown> =>
    typeof statement === "string" && /^(BEGIN|COMMIT|ROLLBACK)\b/.test(statement)
      ? undefined
      : queryIn(statement, values),
  release: (): void => undefined,
};

/**
 * `PostgresSaver` takes only a pool, and commits by itself. With this one it writes in the running transaction,
 * so a checkpoint commits with the rows that point to it, or not at all. `tests/hitl/saver.db.test.ts` fails
 * if an upgrade lets a write escape.
 */
export const transactionPool = {
  query: queryIn,
  connect: async () => (openTransaction.getStore() ? joined : database().pool.connect()),
} as unknown as Pool;
