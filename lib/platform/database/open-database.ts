import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "@/prisma/generated/client";
import { log } from "../log";
import { database, openedDatabase } from "./database";
import { LOCKS } from "./locks";
import { SharingPool } from "./sharing-pool";

export interface DatabaseAddress {
  url: string;
  connections: number;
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
