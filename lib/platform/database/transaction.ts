import { sqlStateOf, TOO_LONG } from "../database-failure";
import { database, type OpenTransaction, openTransaction, sendAhead } from "./database";

const MAX_ATTEMPTS = 4;
const LONGEST_MS = 120_000;

const DEADLOCK = "40P01";
const LOCK_NOT_AVAILABLE = "55P03";

/** Work that never ends would keep its locks for good. */
function withinLimit<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(TOO_LONG)), LONGEST_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function attempt<Value>(open: OpenTransaction, work: () => Promise<Value>): Promise<Value> {
  const connection = await database().pool.connect();
  open.connection = connection;
  let broken: Error | undefined;
  try {
    const value = await openTransaction.run({ transaction: open }, async () => {
      await sendAhead({ text: "BEGIN" });
      return withinLimit(work());
    });
    if (open.failure) throw open.failure;
    open.connection = undefined;
    open.mayHaveCommitted = true;
    // After a statement that failed, PostgreSQL answers COMMIT by rolling back, with no error.
    if ((await connection.query("COMMIT")).command === "COMMIT") return value;
    open.mayHaveCommitted = false;
    throw new Error("The transaction was rolled back.");
  } catch (error) {
    open.connection = undefined;
    if (sqlStateOf(error) === LOCK_NOT_AVAILABLE) open.mayHaveCommitted = false;
    // LangGraph and Prisma wrap the database's errors in their own.
    const cause = open.mayHaveCommitted ? error : (open.failure ?? error);
    await connection.query("ROLLBACK").catch((failure: Error) => {
      broken = failure;
    });
    throw cause;
  } finally {
    // Given an error, the pool closes the connection.
    connection.release(broken);
  }
}

/** Runs `work` in one transaction, which `db()`, `sql()` and the saver all join. A deadlock is retried. */
export async function transaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  for (let attempts = 1; ; attempts++) {
    const open: OpenTransaction = { afterCommit: [] };
    try {
      const value = await attempt(open, work);
      for (const act of open.afterCommit) act();
      return value;
    } catch (error) {
      if (attempts === MAX_ATTEMPTS || sqlStateOf(error) !== DEADLOCK) throw error;
    }
  }
}
