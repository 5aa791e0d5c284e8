import pg from "pg";
import { openTransaction } from "./database";

/**
 * Prisma has no way to share a transaction with other clients. It takes a connection from this pool to begin
 * one, so the pool notes which, and plain SQL, pg-boss and LangGraph then use the same connection.
 * `tests/platform/transaction.db.test.ts` fails if Prisma stops working that way.
 */
export class SharingPool extends pg.Pool {
  override async connect(): Promise<pg.PoolClient> {
    const transaction = openTransaction.getStore();
    const connection = await super.connect();
    if (transaction) transaction.connection ??= connection;
    return connection;
  }

  /** The stock method drops its connection after any error, and with it the embedded database's listener. */
  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all of pg's promise overloads
  override async query(statement: any, values?: any): Promise<any> {
    const connection = await super.connect();
    try {
      return await connection.query(statement, values);
    } catch (error) {
      // A script with its own BEGIN, as pg-boss sends, leaves its transaction open when it fails.
      if (error instanceof pg.DatabaseError) await connection.query("ROLLBACK").catch(() => undefined);
      throw error;
    } finally {
      connection.release();
    }
  }
}
