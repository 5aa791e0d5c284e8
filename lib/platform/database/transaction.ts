import { setTimeout as sleep } from "node:timers/promises";
import { sqlStateOf } from "../database-failure";
import { processWide } from "../process-wide";
import { database, type OpenTransaction, openTransaction } from "./database";

const MAX_ATTEMPTS = 4;
const LIMITS = { maxWait: 20_000, timeout: 120_000 };
const LONGEST_PAUSE_MS = 25;

const running = processWide("running transactions", () => ({ count: 0 }));

const DEADLOCK = "40P01";
export const LOCK_NOT_AVAILABLE = "55P03";

function attempt<Value>(open: OpenTransaction, work: () => Promise<Value>): Promise<Value> {
  return database().prisma.$transaction(async (prisma) => {
    open.prisma = prisma;
    try {
      const value = await work();
      // The driver reports an error before it learns the transaction's status. One more statement waits for that.
      if (open.usedPrisma) await open.connection?.query("SELECT").catch(() => undefined);
      // PostgreSQL answers COMMIT after a failed statement by rolling back, with no error.
      if (open.failure || open.connection?.getTransactionStatus() === "E")
        throw new Error("A statement failed, and its error was ignored.");
      return value;
    } finally {
      open.connection = undefined;
    }
  }, LIMITS);
}

/** Runs `work` in one transaction, which `db()`, `sql()` and the saver all join. A deadlock is retried. */
export async function transaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  for (let attempts = 1; ; attempts++) {
    const open: OpenTransaction = { afterCommit: [] };
    running.count++;
    try {
      const value = await openTransaction.run(open, () => attempt(open, work));
      for (const act of open.afterCommit) act();
      return value;
    } catch (thrown) {
      // LangGraph wraps the database's errors in its own.
      const error = open.failure ?? thrown;
      if (attempts === MAX_ATTEMPTS || sqlStateOf(error) !== DEADLOCK) throw error;
    } finally {
      running.count--;
    }
  }
}

/**
 * Long work, such as writing a file, calls this between its steps. A command needs the event loop once for
 * each of its queries, and would otherwise wait for a whole step every time.
 */
export async function giveWayToCommands(): Promise<void> {
  const until = performance.now() + LONGEST_PAUSE_MS;
  while (running.count > 0 && performance.now() < until) await sleep(2);
}
