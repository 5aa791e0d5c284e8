import { database, type OpenTransaction, openTransaction } from "./database";

const MAX_ATTEMPTS = 4;
const LIMITS = { maxWait: 20_000, timeout: 120_000 };

/** Runs `work` in one transaction, which `db()`, `sql()` and the checkpointer all join. A deadlock is retried. */
export async function transaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  for (let attempt = 1; ; attempt++) {
    try {
      return await runOnce(work);
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !isDeadlock(error)) throw error;
    }
  }
}

async function runOnce<Value>(work: () => Promise<Value>): Promise<Value> {
  const open: OpenTransaction = { lastQuery: Promise.resolve(), afterCommit: [] };
  const committed = await openTransaction.run(open, () =>
    database().prisma.$transaction(async (prisma) => {
      open.prisma = prisma;
      try {
        const value = await work();
        // PostgreSQL answers COMMIT after a failed query by rolling back, with no error.
        await open.lastQuery;
        return value;
      } finally {
        open.connection = undefined;
      }
    }, LIMITS),
  );
  for (const act of open.afterCommit) act();
  return committed;
}

function isDeadlock(error: unknown): boolean {
  // PostgreSQL's code, and Prisma's for the same thing.
  return error instanceof Error && "code" in error && (error.code === "40P01" || error.code === "P2034");
}
