import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "@/prisma/generated/client";
import { log } from "../log";
import { database, openedDatabase } from "./database";
import { JoiningPool } from "./joining-pool";
import { LOCKS } from "./locks";
import type { TimeLimits } from "./time-limits";
import { watchConnections } from "./watch-connections";
import { type Watch, WatchedClient } from "./watched-client";

export interface DatabaseAddress {
  url: string;
  connections: number;
  /** Of the product's own tables. */
  schema?: string;
  /** The embedded database has none: it cannot freeze apart from its server, and ignores PostgreSQL's. */
  limits?: TimeLimits;
}

// Well under the four minutes after which some clouds' gateways forget an idle connection.
const KEEP_ALIVE_SECONDS = 30;
const EMBEDDED_WAIT_MS = 20_000;

let stopWatching: (() => void) | undefined;

async function setUpSession(connection: pg.ClientBase, schema: string): Promise<void> {
  connection.on("error", (err) => log.warn({ err }, "Lost a database connection"));
  // Prisma reads times as UTC. The embedded database keeps one session across connections.
  await connection.query(
    `SET TIME ZONE 'UTC'; SET DateStyle = ISO; SET search_path = ${pg.escapeIdentifier(schema)}; DEALLOCATE ALL`,
  );
  const watched = connection instanceof WatchedClient ? connection : undefined;
  if (watched) {
    const { rows } = await watched.query(
      `SELECT pg_backend_pid() AS pid, set_config('tcp_keepalives_idle', '${KEEP_ALIVE_SECONDS}', false)`,
    );
    watched.pid = rows[0].pid;
  }
  // A restore takes this lock alone, so it and a server never share a database.
  await connection.query(`SELECT pg_advisory_lock_shared(${LOCKS.inUse})`);
  await watched?.setLimited(true);
}

export function openDatabase({ url, connections, schema = "public", limits }: DatabaseAddress): void {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const address = { connectionString: url, fallback_application_name: "countersign" };
  const watch: Watch | undefined = limits && { limits, clients: new Set(), frozen: false };
  const pool = new JoiningPool({
    ...address,
    // The pool hands its options on to each client.
    ...(watch && { Client: WatchedClient, watch }),
    max: connections,
    types,
    pipeline: true,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: limits?.connection ?? EMBEDDED_WAIT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_SECONDS * 1000,
    onConnect: (connection) => setUpSession(connection, schema),
  });
  // Each connection logs its own error, and the pool replaces it.
  pool.on("error", () => undefined);
  stopWatching = watch && watchConnections(watch, address);
  openedDatabase.current = { pool, prisma: new PrismaClient({ adapter: new PrismaPg(pool, { schema }) }) };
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
  stopWatching?.();
  openedDatabase.current = undefined;
}
