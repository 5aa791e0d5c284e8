import type { Pool, QueryConfig } from "pg";
import { database, query, sendAhead } from "@/lib/platform/database/database";

const WRITE = /^\s*(INSERT|WITH blobs)\b/;

/**
 * `PostgresSaver` takes only a pool. With this one it writes in the running transaction, so a checkpoint commits with
 * the rows that point to it, or not at all. `tests/hitl/saver.db.test.ts` fails if an upgrade lets a write escape.
 */
export const transactionPool = {
  query(statement: string | QueryConfig, values?: unknown[]): Promise<unknown> {
    const config = typeof statement === "string" ? { text: statement, values } : statement;
    // The saver reads nothing back from a checkpoint's write, so a command need not wait for it.
    return WRITE.test(config.text) ? sendAhead(config) : query(config);
  },
  connect: () => database().pool.connect(),
} as unknown as Pool;
