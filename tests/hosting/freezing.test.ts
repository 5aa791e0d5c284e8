import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { beforeAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { GET as health } from "@/app/api/health/route";
import { connectDatabase } from "@/bin/start-database";
import { database, db, sql } from "@/lib/platform/database/database";
import { groupedTransaction } from "@/lib/platform/database/group-commands";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { withConnection } from "@/lib/platform/database/with-connection";
import { toProblem } from "@/lib/platform/log";
import { announceCompanyChange, listenForChanges, onChange } from "@/lib/platform/services/live";
import { createDatabase, queryOnce } from "../support/postgres-server";
import { startStallingProxy } from "../support/stalling-proxy";

const TIMEOUT_SECONDS = 1;
// The benchmark holds the real limit to the second. Here other tests compete for the processor.
const SOON_MS = 4000;

let url: string;
beforeAll(async () => {
  url = await createDatabase(inject("postgresUrl"), "migrated");
});

async function openThroughProxy() {
  const proxy = await startStallingProxy(url);
  const close = await connectDatabase(
    { databaseUrl: proxy.url, databaseTimeout: TIMEOUT_SECONDS },
    { serving: true },
  );
  onTestFinished(() => close().finally(proxy.stop));
  return proxy;
}

async function refusalOf(call: Promise<unknown>) {
  const { status, message } = await Promise.race([call, sleep(SOON_MS)]).then(() => ({}), toProblem);
  return `${status} ${message}`;
}

const BUSY = /^503 The database is busy/;
const SILENT = /^503 The database is not answering/;
const healthNow = () => health().then(async (answer) => `${answer.status} ${(await answer.json()).status}`);
const addDepartment = (name) =>
  sql("INSERT INTO department (id, name) VALUES (gen_random_uuid(), $1)", [name]);
const stored = async (name) =>
  (await queryOnce(url, "SELECT FROM department WHERE name = $1", [name])).length;

test("a frozen database gives every kind of call 503, and is used again when it wakes", async () => {
  const proxy = await openThroughProxy();
  await Promise.all([sql("SELECT"), sql("SELECT"), sql("SELECT")]);
  proxy.freeze();
  const calls = [
    () => sql("SELECT"),
    () => db().department.count(),
    () => transaction(() => addDepartment("Frozen")),
    () => groupedTransaction(() => addDepartment("Frozen")),
  ];
  // More than the pool holds.
  const refusals = Promise.all([1, 2, 3, 4, 5].flatMap(() => calls.map((call) => refusalOf(call()))));
  expect(await healthNow()).toMatch(/^503/);
  for (const refusal of await refusals) expect(refusal).toMatch(/^503 The database is (busy|not answering)/);
  await vi.waitFor(() => expect(sql("SELECT")).rejects.toThrow("stopped answering"), SOON_MS);

  proxy.thaw();
  await vi.waitFor(async () => expect(await healthNow()).toBe("200 ok"), SOON_MS);
  expect(await stored("Frozen")).toBe(0);
});

test("a commit whose answer is lost is not run again, and not said to have failed", async () => {
  const proxy = await openThroughProxy();
  proxy.stallAfter("COMMIT\0");
  const refusals = ["One", "Two", "Three"].map((name) =>
    refusalOf(groupedTransaction(() => addDepartment(name))),
  );
  for (const refusal of await Promise.all(refusals))
    expect(refusal).toMatch(/^503 .* may or may not have been saved/);
  expect(await Promise.all(["One", "Two", "Three"].map(stored))).toEqual([1, 1, 1]);
});

test("a server that falls silent in a transaction loses its locks and its writes, and others carry on", async () => {
  const proxy = await openThroughProxy();
  const lock = () => transaction(() => lockNames(["budget"]));
  const silent = transaction(async () => {
    await lockNames(["budget"]);
    await addDepartment("Silent");
    proxy.dropOpen();
    await vi.waitFor(() => queryOnce(url, "BEGIN; LOCK department NOWAIT"), SOON_MS);
  });
  expect(await refusalOf(silent)).toMatch(SILENT);
  await lock();
  expect(await stored("Silent")).toBe(0);
});

test("a wait for a lock gives 503, and a peer that froze halfway through a statement is ended", async () => {
  await openThroughProxy();
  const peer = new pg.Client({ connectionString: url, application_name: "countersign" }).on(
    "error",
    () => undefined,
  );
  await peer.connect();
  onTestFinished(() => peer.end());
  await peer.query("BEGIN; LOCK department");
  const calls = [db().department.count(), transaction(() => addDepartment("Waiting"))];
  peer.connection.parse({ text: "SELECT" });
  for (const refusal of await Promise.all(calls.map(refusalOf))) expect(refusal).toMatch(BUSY);
  await vi.waitFor(() => transaction(() => addDepartment("Waiting")), SOON_MS);
  expect(await stored("Waiting")).toBe(1);
});

test("long work finishes, while callers who find the pool full get 503", async () => {
  await openThroughProxy();
  const long = TIMEOUT_SECONDS * 1.3;
  const spare = await Promise.all(Array.from({ length: 9 }, () => database().pool.connect()));
  let begun = 0;
  const work = Promise.all([
    transaction(async () => {
      await lockNames(["import"]);
      begun++;
      await sleep(long * 1000);
      await addDepartment("Slow between statements");
    }),
    transaction(() => {
      begun++;
      return sql("SELECT pg_sleep($1)", [long]);
    }),
    withConnection(async (connection) => {
      await vi.waitFor(() => expect(begun).toBe(2), SOON_MS);
      await connection.query("SELECT pg_advisory_xact_lock(hashtextextended('import', 0))");
    }),
  ]);
  await vi.waitFor(() => expect(begun).toBe(2), { timeout: SOON_MS, interval: 5 });
  const refusals = Promise.all(
    [sql("SELECT"), db().department.count(), transaction(() => sql("SELECT"))].map(refusalOf),
  );
  const status = healthNow();
  await Promise.allSettled([work, refusals]);
  for (const connection of spare) connection.release();
  await work;
  expect(await stored("Slow between statements")).toBe(1);
  for (const refusal of await refusals) expect(refusal).toMatch(BUSY);
  expect(await status).toBe("503 the database is busy");
  const limits = await Promise.all(Array.from({ length: 12 }, () => sql("SHOW lock_timeout")));
  expect(limits.flat()).toEqual(Array(12).fill({ lock_timeout: "500ms" }));
});

test("when the listening connection freezes, health says so, and browsers catch up", async () => {
  await openThroughProxy();
  const heard = [];
  const stopping = new AbortController();
  const stopHearing = onChange((change) => heard.push(change));
  const listening = listenForChanges(stopping.signal);
  onTestFinished(() => {
    stopHearing();
    stopping.abort();
    return listening;
  });
  await vi.waitFor(() => expect(heard).toEqual([{}]), SOON_MS);
  const [{ pid }] = await sql(
    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'",
  );
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => process.kill(pid, "SIGCONT"));
  await announceCompanyChange("missed");
  expect(await healthNow()).toBe("503 live updates are interrupted");

  await vi.waitFor(() => expect(heard).toEqual([{}, {}]), SOON_MS);
  expect(await healthNow()).toBe("200 ok");
  await announceCompanyChange("heard");
  await vi.waitFor(() => expect(heard.at(-1)).toEqual({ people: ["heard"] }), SOON_MS);
});
