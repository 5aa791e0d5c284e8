import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "@/prisma/generated/client";
import { log } from "../log";
import { database, openedDatabase, openTransaction } from "./database";

export interface DatabaseAddress {
  url: string;
  connections: number;
}

/** Tells a transaction which connection Prisma took for it, so that plain SQL and LangGraph can join it. */
class SharingPool extends pg.Pool {
  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Parameters<pg.Pool["connect"]>[0]): void;
  override connect(callback?: Parameters<pg.Pool["connect"]>[0]): Promise<pg.PoolClient> | undefined {
    if (callback) return void super.connect(callback);
    const transaction = openTransaction.getStore();
    return super.connect().then((connection) => {
      if (transaction) transaction.connection = connection;
      return connection;
    });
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
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    onConnect: async (connection) => {
      connection.on("error", (err) => log.warn({ err }, "Lost a database connection"));
      // Prisma reads times as UTC. The embedded database keeps one session across connections.
      await connection.query("SET TIME ZONE 'UTC'; SET DateStyle = ISO; DEALLOCATE ALL");
    },
  });
  // Each connection logs its own error, and the pool replaces it.
  pool.on("error", () => undefined);
  openedDatabase.current = { pool, prisma: new PrismaClient({ adapter: new PrismaPg(pool) }) };
}

export async function closeDatabase(): Promise<void> {
  const { prisma, pool } = database();
  await prisma.$disconnect();
  await pool.end();
  openedDatabase.current = undefined;
}
