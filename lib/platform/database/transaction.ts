import { setTimeout as sleep } from "node:timers/promises";
import { processWide } from "../process-wide";
import { database, type OpenTransaction, openTransaction } from "./database";

const MAX_ATTEMPTS = 4;
const LIMITS = { maxWait: 20_000, timeout: 120_000 };
const DEADLOCK = "40P01";
const LONGEST_PAUSE_MS = 25;

const running = processWide("running transactions", () => ({ count: 0 }));

/** Runs `work` in one transaction, which `db()`, `sql()` and the checkpointer all join. A deadlock is retried. */
export async function transaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  for (let attempt = 1; ; attempt++) {
    const open: OpenTransaction = { held: [], afterCommit: [] };
    running.count++;
    try {
      const value = await openTransaction.run(open, () =>
        database().prisma.$transaction((prisma) => {
          open.prisma = prisma;
          return work();
        }, LIMITS),
      );
      for (const act of open.afterCommit) act();
      return value;
    } catch (thrown) {
      // Prisma and LangGraph wrap the database's errors in their own.
      const error = open.failure ?? thrown;
      if (attempt === MAX_ATTEMPTS || !(error instanceof Error && "code" in error && error.code === DEADLOCK))
        throw error;
    } finally {
      running.count--;
    }
  }
}

/** For long work between its steps. A command takes several turns, and would wait behind a step at each. */
export async function giveWayToCommands(): Promise<void> {
  const until = performance.now() + LONGEST_PAUSE_MS;
  while (running.count > 0 && performance.now() < until) await sleep(2);
}
