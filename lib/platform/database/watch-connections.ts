import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { log } from "../log";
import type { Watch, WatchedClient } from "./watched-client";

// Waits are counted in ticks, 20 to DATABASE_TIMEOUT. A clock would blame the database for this process's own pauses.
const PING_AFTER = 4;
const ASK_AFTER = 6;
const ASK_EVERY = 4;
const ANSWER_WITHIN = 8;
const LOST_AFTER = 4;
const COMMIT_WITHIN = 12;

interface Session {
  pid: number;
  idle: boolean;
  committing: boolean;
  /** How long it has been in that state. */
  ms: number;
}

const SESSIONS = `SELECT pid, state LIKE 'idle%' AS idle, query = 'COMMIT' AS committing,
  extract(epoch FROM now() - state_change)::float * 1000 AS ms FROM pg_stat_activity WHERE pid = ANY($1)`;

// A server that froze halfway through sending a statement is not idle, so none of PostgreSQL's own limits ends it.
const END_FROZEN_PEERS = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE pid IN (SELECT unnest(pg_blocking_pids(waiter)) FROM unnest($1::int[]) waiter)
    AND usename = current_user AND application_name = current_setting('application_name')
    AND state = 'active' AND wait_event = 'ClientRead' AND state_change < now() - $2 * interval '1 ms'`;

/** Asks on a new connection what these sessions are doing. A refusal is an answer too: the database lives. */
async function askAbout(
  pids: (number | undefined)[],
  address: pg.ClientConfig,
  { limits }: Watch,
): Promise<Session[] | "refused" | "silent"> {
  const client = new pg.Client(address).on("error", () => undefined);
  async function ask(): Promise<Session[]> {
    await client.connect();
    await client.query(END_FROZEN_PEERS, [pids, limits.idle]);
    return (await client.query<Session>(SESSIONS, [pids])).rows;
  }
  async function giveUp(): Promise<"silent"> {
    for (let ticks = 0; ticks < ANSWER_WITHIN; ticks++) await sleep(limits.tick, undefined, { ref: false });
    return "silent";
  }
  try {
    return await Promise.race([ask(), giveUp()]);
  } catch (error) {
    return error instanceof pg.DatabaseError ? "refused" : "silent";
  } finally {
    void client.end();
    client.connection.stream.destroy();
  }
}

/** Whether a connection waits for an answer that will not come. */
function isLost(client: WatchedClient, session: Session | undefined, tick: number): boolean {
  if (!session) return true;
  if (session.idle) return session.ms > LOST_AFTER * tick && !client.isSending();
  return client.limited && session.committing && session.ms > COMMIT_WITHIN * tick;
}

/**
 * Cuts connections to a database that has frozen, and those that the network has dropped without a word. A plain
 * timeout cannot tell them from a long query, so after a short silence this asks the database which it is.
 * Returns a way to stop.
 */
export function watchConnections(watch: Watch, address: pg.ClientConfig): () => void {
  const { clients, limits } = watch;
  const isOverdue = (client: WatchedClient): boolean => client.waiting && client.silence >= ASK_AFTER;
  let [ticks, heardAt, askedAt, asking] = [0, 0, -ASK_EVERY, false];

  function setFrozen(frozen: boolean): void {
    if (frozen && !watch.frozen) log.error("The database has stopped answering");
    if (!frozen && watch.frozen) log.info("The database answers again");
    watch.frozen = frozen;
    if (frozen) for (const client of clients) client.cut();
  }

  async function investigate(): Promise<void> {
    const suspects = [...clients].filter((client) => isOverdue(client) && client.pid);
    const sessions = await askAbout(
      suspects.map(({ pid }) => pid),
      address,
      watch,
    );
    setFrozen(sessions === "silent" && heardAt <= askedAt);
    if (typeof sessions === "string") return;
    const byPid = new Map<number | undefined, Session>(sessions.map((session) => [session.pid, session]));
    const lost = suspects.filter(
      (client) => isOverdue(client) && isLost(client, byPid.get(client.pid), limits.tick),
    );
    for (const client of lost) client.cut();
    // What dropped one has probably dropped others, and callers would otherwise find them one by one.
    if (lost.length > 0) for (const client of clients) if (!client.waiting) client.ping();
  }

  const timer = setInterval(() => {
    ticks++;
    for (const client of clients) {
      if (client.hasHeard()) heardAt = ticks;
      const waited = client.silence * limits.tick;
      if (client.waiting) {
        // PostgreSQL should have given up by now, or finished letting the connection in.
        const limit = client.limited
          ? limits.statement + limits.lock
          : client.pid
            ? Infinity
            : limits.connection;
        if (waited > limit) client.cut();
      } else if (client.silence >= PING_AFTER && client.getTransactionStatus() !== "I") {
        // Long work between two statements. This tells PostgreSQL that its server has not frozen.
        client.ping();
      }
    }
    const isDue = watch.frozen || (ticks - askedAt >= ASK_EVERY && [...clients].some(isOverdue));
    if (asking || !isDue) return;
    [asking, askedAt] = [true, ticks];
    investigate()
      .catch((err: unknown) => log.warn({ err }, "The database's connections could not be checked"))
      .finally(() => {
        asking = false;
      });
  }, limits.tick).unref();
  return () => clearInterval(timer);
}
