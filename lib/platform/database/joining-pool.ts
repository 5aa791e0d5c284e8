import pg from "pg";
import { openTransaction, queryAsGiven } from "./database";

const BEGINS_OR_ENDS = /^(BEGIN|COMMIT|ROLLBACK)\b/;

function configOf(statement: string | pg.QueryConfig, values?: unknown[]): pg.QueryConfig {
  return typeof statement === "string" ? { text: statement, values } : statement;
}

/** The running transaction, as a connection that cannot begin or end one. */
const joined = {
  async query(statement: string | pg.QueryConfig, values?: unknown[]): Promise<unknown> {
    const config = configOf(statement, values);
    return BEGINS_OR_ENDS.test(config.text) ? { rows: [] } : queryAsGiven(config);
  },
  release: (): void => undefined,
  on: (): void => undefined,
  removeListener: (): void => undefined,
} as unknown as pg.PoolClient;

/**
 * Prisma and `PostgresSaver` take only a pool, and commit by themselves. With this one they work in the running
 * transaction, if there is one. `tests/platform/transaction.db.test.ts` fails if an upgrade lets a query escape.
 */
export class JoiningPool extends pg.Pool {
  override async connect(): Promise<pg.PoolClient> {
    return openTransaction.getStore() ? joined : super.connect();
  }

  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all of pg's promise overloads
  override async query(statement: any, values?: any): Promise<any> {
    if (openTransaction.getStore()) return queryAsGiven(configOf(statement, values));
    // The stock method drops its connection after any error, and with it the embedded database's listener.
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
