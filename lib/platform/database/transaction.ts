import { database, type OpenTransaction, openTransaction } from "./database";

const MAX_ATTEMPTS = 4;
const LIMITS = { maxWait: 20_000, timeout: 120_000 };
const DEADLOCK = "40P01";

/** Runs `work` in one transaction, which `db()`, `sql()` and the checkpointer all join. A deadlock is retried. */
export async function transaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  for (let attempt = 1; ; attempt++) {
    const open: OpenTransaction = { held: [], afterCommit: [] };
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
    }
  }
}
