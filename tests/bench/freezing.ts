import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { LOCKS } from "@/lib/platform/database/locks";
import { createCompany, line } from "../support/company";
import { queryOnce } from "../support/postgres-server";
import { startProduct } from "../support/product";
import { socketFolderOf, startStallingProxy } from "../support/stalling-proxy";
import { seconds } from "./measure";
import { startSite } from "./site";

const GOAL_SECONDS = 10;
// More than a server has connections.
const CALLERS = 30;

const row = (work, ours) => ({
  work,
  unit: "seconds",
  ours,
  baseline: GOAL_SECONDS,
  ratio: ours / GOAL_SECONDS,
  against: "the limit",
});

async function until(isDone) {
  const deadline = performance.now() + 60_000;
  while (!(await isDone())) {
    assert(performance.now() < deadline, "It did not happen within a minute.");
    await sleep(50);
  }
}

function callsTo(product, { employee }) {
  const get = (path, headers) => fetch(product.url + path, { headers });
  return {
    submit: () => product.api(employee.token, "POST", "/requests", { title: "A trip", lines: [line("25")] }),
    health: () => get("/api/health"),
    page: () => get("/requests", { cookie: employee.cookie }).then((answer) => answer.text()),
  };
}

/** The longest that any of many callers waits. */
function slowestAnswer(call, statuses) {
  const callers = Array.from({ length: CALLERS }, (_, index) => index);
  return seconds(async () => {
    for (const { status } of await Promise.all(callers.map(call)))
      assert(statuses.includes(status), `Status ${status}`);
  });
}

async function whileStopped(pids, work) {
  for (const pid of pids) process.kill(pid, "SIGSTOP");
  try {
    return await work();
  } finally {
    for (const pid of pids) process.kill(pid, "SIGCONT");
  }
}

async function frozenPeer(site, healthy, url) {
  // Holds a change of the company inside its transaction, where it has the lock that every command needs.
  const gate = new pg.Client(url);
  await gate.connect();
  await gate.query("BEGIN; LOCK company IN SHARE MODE");
  const change = site.product.api(site.credentials.admin.token, "POST", "/departments", { name: "Frozen" });
  await until(async () => (await queryOnce(url, "SELECT FROM pg_locks WHERE NOT granted")).length > 0);
  const held = await queryOnce(url, "SELECT FROM pg_locks WHERE objid = $1 AND mode = 'ExclusiveLock'", [
    LOCKS.directory,
  ]);
  assert.equal(held.length, 1);
  const [answered, carriedOn] = await whileStopped([site.product.pid()], async () => {
    await gate.end();
    return Promise.all([
      slowestAnswer(healthy.submit, [201, 503]),
      seconds(() => until(async () => (await healthy.submit()).status === 201)),
    ]);
  });
  assert.equal((await change).status, 503);
  assert.deepEqual(await queryOnce(url, "SELECT FROM department WHERE name = 'Frozen'"), []);
  return [
    row("A frozen peer: the slowest answer", answered),
    row("A frozen peer: until commands work", carriedOn),
  ];
}

async function frozenDatabase(name, calls, whileFrozen) {
  const [api, health, page] = await whileFrozen(() =>
    Promise.all([
      slowestAnswer(calls.submit, [503]),
      slowestAnswer(calls.health, [503]),
      seconds(calls.page),
    ]),
  );
  const recovered = await seconds(() =>
    until(async () => (await calls.health()).ok && (await calls.submit()).status === 201),
  );
  return [
    row(`${name}: the API's 503`, api),
    row(`${name}: health's 503`, health),
    row(`${name}: a page`, page),
    row(`${name}: from its waking until all works`, recovered),
  ];
}

async function droppedConnections(proxy, url) {
  const listeners = async () =>
    queryOnce(url, "SELECT max(backend_start) AS at FROM pg_stat_activity WHERE query LIKE 'LISTEN%'");
  const since = new Date();
  proxy.dropOpen();
  return [
    row(
      "Connections dropped silently: until it listens again",
      await seconds(() => until(async () => (await listeners())[0].at > since)),
    ),
  ];
}

/** With the default DATABASE_TIMEOUT, on two servers. The second reaches the database through a proxy. */
export async function measureFreezing(cleanUp, postgres) {
  const site = await startSite(cleanUp, postgres, createCompany);
  const { PORT: _, ...settings } = site.product.settings;
  const url = settings.DATABASE_URL;
  const proxy = await startStallingProxy(url);
  cleanUp(proxy.stop);
  const second = await startProduct("start", { ...settings, DATABASE_URL: proxy.url });
  cleanUp(second.stop);
  const calls = callsTo(second, site.credentials);
  await Promise.all([slowestAnswer(calls.submit, [201]), calls.page(), calls.health()]);

  async function whilePostgresIsStopped(work) {
    const [postmaster] = readFileSync(join(socketFolderOf(url), "data/postmaster.pid"), "utf8").split("\n");
    const sessions = await queryOnce(url, "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
    return whileStopped([Number(postmaster), ...sessions.map(({ pid }) => pid)], work);
  }
  function whileProxyStalls(work) {
    proxy.freeze();
    return work().finally(proxy.thaw);
  }
  return [
    ...(await frozenPeer(site, calls, url)),
    ...(await frozenDatabase("A frozen database", calls, whilePostgresIsStopped)),
    ...(await frozenDatabase("A stalled network", calls, whileProxyStalls)),
    ...(await droppedConnections(proxy, url)),
  ];
}
