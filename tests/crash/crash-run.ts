import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "../support/postgres-server";
import { untilJobsAreDone } from "../support/product";
import { agentsOf } from "./agents";
import { callerOf, emptyLedger } from "./caller";
import { check } from "./checker/check";
import { clientsOf } from "./clients";
import { prepareCompany } from "./prepare";
import { randomFor } from "./random";
import { startReceivers } from "./receivers";
import { serverOf } from "./servers";
import { skipWaits, withStored } from "./stored";

export interface Plan {
  database: "server" | "embedded";
  seed: number;
  requests: number;
  kills: number;
  sabotage?: "lock" | "transaction" | "guards" | "grouping";
}

const CLIENTS = 16;
const TEN_MINUTES_MS = 600_000;
const SECRET = "a secret for the crash test, long enough";

async function until(signal: AbortSignal, holds: () => unknown) {
  while (!(await holds())) await sleep(20).then(() => signal.throwIfAborted());
}

/** Plays the requests while things break. Faults are spread by progress, so that each meets calls under way. */
async function storm(
  { seed, requests, kills }: Plan,
  { servers, postgres, mail, play, start, signal, report },
) {
  const faults = { kills: 0, killsWhileStarting: 0, databaseCrashes: 0, mailOutages: 0 };
  const random = randomFor(seed, "faults");
  let begun = 0;
  let allowed = 0;

  async function client() {
    for (;;) {
      await until(signal, () => begun < allowed || begun === requests);
      if (begun === requests) return;
      if (begun < allowed) await play(begun++);
    }
  }

  async function kill(index: number) {
    await servers[index].stop("SIGKILL");
    faults.kills++;
    if (faults.kills % 7 === 0) {
      void start(index, faults.kills);
      await sleep(500 + random.below(2500));
      await servers[index].stop("SIGKILL");
      faults.killsWhileStarting++;
    }
    await start(index, faults.kills);
  }

  async function crashDatabase() {
    await postgres.crash();
    faults.databaseCrashes++;
    await sleep(random.below(1000));
    await postgres.start();
  }

  async function breakThings() {
    const steps = Array.from({ length: kills }, (_, index) => [
      () => kill(random.below(servers.length)),
      ...(postgres && index % 3 === 0 ? [crashDatabase] : []),
    ]).flat();
    for (const [index, step] of steps.entries()) {
      allowed = Math.ceil((requests * (index + 1)) / (steps.length + 1));
      await until(signal, () => begun === allowed);
      const mailGoes = index % 4 === 1;
      if (mailGoes) await mail.stop();
      await sleep(random.below(200));
      await step();
      if (mailGoes) await mail.start().then(() => faults.mailOutages++);
      report(`${begun} requests, ${faults.kills} kills`);
    }
    allowed = requests;
  }

  await Promise.all([breakThings(), ...Array.from({ length: CLIENTS }, client)]);
  return faults;
}

/** Lets one server send what is still queued. */
async function drain(server, settings, signal) {
  await withStored(settings, skipWaits);
  await server.start();
  await untilJobsAreDone(server, SECRET, signal);
  await server.stop("SIGTERM");
}

/** One whole run. Resolves to what happened and to the violations, of which there should be none. */
export async function crashRun(
  plan: Plan,
  { report = (_progress: string) => undefined, logFile = "", ending = new AbortController() } = {},
) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), "countersign-crash-"));
  const postgres = plan.database === "server" ? startPostgres() : undefined;
  const receivers = await startReceivers();
  const { signal } = ending;
  const ledger = emptyLedger();
  const servers = [];
  const stopServers = (how) => Promise.all(servers.map((server) => server.stop(how)));
  const settings = {
    DATA_DIR,
    DATABASE_URL: postgres?.url,
    APP_SECRET: SECRET,
    METRICS_TOKEN: SECRET,
    SMTP_URL: receivers.mail.url,
    ALLOW_PRIVATE_WEBHOOKS: "true",
    API_RATE_LIMIT: 1_000_000,
  };
  // The second server's clock is wrong. The embedded database has one server, whose clock jumps at each start.
  const start = (index: number, kills = 0) => {
    const wrong = postgres ? index === 1 : kills % 2 === 1;
    const ahead = Math.floor(kills / 4) % 2 === 1;
    return signal.aborted || servers[index].start(wrong ? (ahead ? TEN_MINUTES_MS : -TEN_MINUTES_MS) : 0);
  };

  try {
    const tokens = await prepareCompany(settings, receivers.webhookUrl);
    // With the lock gone, this index alone would still stop a second answer.
    if (plan.sabotage === "lock")
      await withStored(settings, (database) => database.query(`DROP INDEX "event_requestId_seq_key"`));
    if (plan.sabotage === "guards")
      await withStored(settings, (database) => database.query("DROP TRIGGER one_live_request ON card_line"));
    while (servers.length < (postgres ? 2 : 1))
      servers.push(await serverOf(settings, plan.sabotage, ledger.surprises));
    await Promise.all(servers.map((_, index) => start(index)));

    const urls = servers.map(({ url }) => url);
    const call = callerOf(urls, tokens, ledger, signal);
    const players = [clientsOf, agentsOf].map((of) => of(plan.seed, call, ledger));
    const play = (index: number) => Promise.all(players.map((player) => player(index)));
    const faults = await storm(plan, {
      servers,
      postgres,
      mail: receivers.mail,
      play,
      start,
      signal,
      report,
    });
    await stopServers("SIGTERM");
    report("Sending what is still queued");
    await drain(servers[0], settings, signal);
    report("Checking");
    const { violations, counts } = await withStored(settings, (database) =>
      check(database, ledger, receivers.received()),
    );
    return { violations, counts: { ...faults, ...counts } };
  } finally {
    ending.abort();
    await stopServers("SIGKILL");
    if (logFile) writeFileSync(logFile, servers.flatMap(({ logs }) => logs).join(""));
    await receivers.stop();
    postgres?.stop();
    rmSync(DATA_DIR, { recursive: true, force: true });
  }
}
