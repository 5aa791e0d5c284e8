import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "@/prisma/generated/client";
import { log } from "../log";
import { database, type OpenTransaction, openedDatabase, openTransaction, sendIn } from "./database";
import { LOCKS } from "./locks";

export interface DatabaseAddress {
  url: string;
  connections: number;
}

/** The connection as Prisma sees it in a transaction. Its statements share a queue with plain SQL's and LangGraph's. */
function lend(connection: pg.PoolClient, transaction: OpenTransaction): pg.PoolClient {
  transaction.connection = connection;
  async function query(statement: pg.QueryConfig): Promise<unknown> {
    if (statement.text === "BEGIN") {
      transaction.held.push({ text: "BEGIN" });
      return { rowCount: 0 };
    }
    if (statement.text === "ROLLBACK") transaction.held.length = 0;
    const sent = sendIn(transaction, statement);
    if (statement.text === "COMMIT" || statement.text === "ROLLBACK") transaction.connection = undefined;
    const result = await sent;
    // PostgreSQL answers COMMIT after a failed statement by rolling back, with no error.
    if (statement.text === "COMMIT" && result.command !== "COMMIT") throw transaction.failure;
    return result;
  }
  // Each connection already logs its own errors.
  const ignore = (): void => undefined;
  return {
    query,
    on: ignore,
    removeListener: ignore,
    release: (error?: Error) => connection.release(error),
  } as unknown as pg.PoolClient;
}

class SharingPool extends pg.Pool {
  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Parameters<pg.Pool["connect"]>[0]): void;
  override connect(callback?: Parameters<pg.Pool["connect"]>[0]): Promise<pg.PoolClient> | undefined {
    if (callback) return void super.connect(callback);
    const transaction = openTransaction.getStore();
    return super.connect().then((connection) => (transaction ? lend(connection, transaction) : connection));
  }

  /** The stock method drops its connection after any error, and with it the embedded database's listener. */
  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all of pg's promise overloads
  override async query(statement: any, values?: any): Promise<any> {
    const connection = await super.connect();
    try {
      return await connection.query(statement, values);
    } finally {
      connection.release();
    }
  }
}

export function openDatabase({ url, connections }: DatabaseAddress): void {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new SharingPool({
    connectionString: url,
    max: connections,
    types,
    pipeline: true,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    onConnect: async (connection) => {
      connection.on("error", (err) => log.warn({ err }, "Lost a database connection"));
      // Prisma reads times as UTC. The embedded database keeps one session across connections.
      await connection.query("SET TIME ZONE 'UTC'; SET DateStyle = ISO; DEALLOCATE ALL");
      // A restore takes this lock alone, so it and a server never share a database.
      await connection.query(`SELECT pg_advisory_lock_shared(${LOCKS.inUse})`);
    },
  });
  // Each connection logs its own error, and the pool replaces it.
  pool.on("error", () => undefined);
  openedDatabase.current = { pool, prisma: new PrismaClient({ adapter: new PrismaPg(pool) }) };
}

const QUIET_MS = 200;
const LONGEST_WAIT_MS = 3000;

/** A call whose caller has gone keeps running after its connection has closed. This lets it finish. */
export async function untilDatabaseIsQuiet(): Promise<void> {
  const { pool } = database();
  const deadline = performance.now() + LONGEST_WAIT_MS;
  let used = true;
  pool.on("release", () => {
    used = true;
  });
  while ((used || pool.idleCount < pool.totalCount) && performance.now() < deadline) {
    used = false;
    await sleep(QUIET_MS);
  }
}

export async function closeDatabase(): Promise<void> {
  const { prisma, pool } = database();
  await prisma.$disconnect();
  await pool.end();
  openedDatabase.current = undefined;
}
