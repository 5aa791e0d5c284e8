import { setTimeout as sleep } from "node:timers/promises";
import type { PoolClient } from "pg";
import { database, openTransaction, sql } from "../database/database";
import { log } from "../log";
import { processWide } from "../process-wide";

/** One request changed or, with none named, anything may have. It concerns these people, or else everyone. */
export interface Change {
  requestId?: string;
  people?: string[];
}

export const CHANGES_CHANNEL = "countersign_changes";
// A notification holds at most 8,000 bytes.
const PEOPLE_PER_NOTICE = 150;
const RETRY_MS = 1000;
const PING_MS = 2000;

const feed = processWide<{ connection?: Promise<PoolClient> }>("change feed", () => ({}));

const listeners = processWide("listeners", () => new Set<(change: Change) => void>());

/** The payloads that announce a request's change. PostgreSQL delivers them only after the commit. */
export function requestNotices(requestId: string, people: string[]): string[] {
  return Array.from({ length: Math.ceil(people.length / PEOPLE_PER_NOTICE) }, (_, index) =>
    JSON.stringify({
      requestId,
      people: people.slice(index * PEOPLE_PER_NOTICE, (index + 1) * PEOPLE_PER_NOTICE),
    }),
  );
}

export async function announceCompanyChange(onlyTo?: string): Promise<void> {
  await sql("SELECT pg_notify($1, $2)", [CHANGES_CHANNEL, JSON.stringify({ people: onlyTo && [onlyTo] })]);
}

/** For a change that saves no request, such as a receipt that has been read. `id` is what changed. */
export async function announcePersonalChange(id: string, people: string[]): Promise<void> {
  await sql("SELECT pg_notify($1, notice) FROM unnest($2::text[]) notice", [
    CHANGES_CHANNEL,
    requestNotices(id, people),
  ]);
}

export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function dispatch(change: Change): void {
  // A connection's events run in the context that opened it, which may be some command's transaction.
  openTransaction.run(undefined, () => {
    for (const listener of listeners) listener(change);
  });
}

/** Feeds `onChange` from the database until `signal` aborts, reconnecting as needed. */
export async function listenForChanges(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await listenUntilLost(signal).catch((err: unknown) => log.warn({ err }, "Live updates are interrupted"));
    await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
  }
  feed.connection = undefined;
}

/** Tries the connection that listens. A network can drop it without a word, and only using it shows that. */
export async function hearsChanges(): Promise<boolean> {
  try {
    await (await feed.connection)?.query("SELECT");
    return true;
  } catch {
    return false;
  }
}

async function listenUntilLost(signal: AbortSignal): Promise<void> {
  const { pool } = database();
  const connecting = pool.connect();
  // A pool of one has to share its connection, which still hears notifications between queries.
  const shared = pool.options.max === 1;
  feed.connection = shared ? undefined : connecting;
  const connection = await connecting;
  const pinging = setInterval(hearsChanges, PING_MS);
  let held = true;
  let stop = (): void => undefined;
  const lost = new Promise<void>((resolve) => {
    stop = resolve;
  });
  connection.once("end", stop);
  signal.addEventListener("abort", stop);
  try {
    connection.on("notification", ({ payload }) => dispatch(JSON.parse(payload ?? "{}")));
    await connection.query(`LISTEN ${CHANGES_CHANNEL}`);
    held = !shared;
    if (!held) connection.release();
    // Whatever happened while nobody listened.
    dispatch({});
    if (!signal.aborted) await lost;
  } finally {
    clearInterval(pinging);
    signal.removeEventListener("abort", stop);
    if (held) connection.release(true);
  }
}
