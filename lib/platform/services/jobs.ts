import PgBoss from "pg-boss";
import { v5 as uuidOf } from "uuid";
import { afterCommit, query } from "../database/database";
import { log } from "../log";
import { processWide } from "../process-wide";
import { databaseTime, followSchedule } from "./schedule";

export interface Job<Data = never> {
  name: string;
  /** A job with a schedule also runs at start, and never queues up behind itself. */
  cron?: string;
  /** How many a server works on together. */
  atOnce?: number;
  /** After this long a job is taken to have died with its server, and is run again. */
  expiresAfterSeconds?: number;
  run(data: Data): Promise<void>;
  /** Ends any work that outlasts `run`, when the server stops. */
  stop?(): Promise<void>;
}

// Jobs handle the failures that they expect. These retries are for a crash, or a database that was down.
const RETRIES = { retryLimit: 20, retryDelay: 5 };
const SCHEDULE_CHECK_MS = 10_000;

const queue = processWide<{ boss?: PgBoss; workers: Map<string, string> }>("jobs", () => ({
  workers: new Map(),
}));

function wakeWorker(name: string): void {
  queue.boss?.notifyWorker(queue.workers.get(name) ?? "");
}

function warn(err: unknown): void {
  log.warn({ err }, "The job queue failed a step, and will try again");
}

/** Works each job on one server at a time. Resolves to a way to stop. */
export async function startJobs(jobs: Job[]): Promise<() => Promise<void>> {
  const boss = new PgBoss({
    // Its own pool would wait for the embedded database's one connection, and miss the running transaction.
    db: { executeSql: (text, values) => query({ text, values }) },
    pollingIntervalSeconds: 5,
    maintenanceIntervalSeconds: 30,
    schedule: false,
  });
  boss.on("error", warn);
  await boss.start();
  queue.boss = boss;
  // pg-boss first looks for the jobs of a dead server after 30 seconds, which one that keeps dying never reaches.
  await boss.expire();
  const started = await databaseTime();
  const schedules: ((time: Date) => Promise<void>)[] = [];
  for (const { name, cron, atOnce = 1, expiresAfterSeconds = 300, run } of jobs) {
    await boss.createQueue(name, {
      name,
      expireInSeconds: expiresAfterSeconds,
      ...(cron ? { policy: "short", retryLimit: 0 } : RETRIES),
    });
    if (cron) {
      // Every server sends it under the same id, so it is queued once.
      const send = (due: Date): Promise<unknown> =>
        boss.send(name, {}, { id: uuidOf(`${name} ${due.toISOString()}`, uuidOf.URL) });
      schedules.push(followSchedule(cron, started, send));
      await boss.send(name, {});
    }
    const worker = await boss.work<never>(name, { batchSize: atOnce }, async (batch) => {
      // More may be waiting, so look again without the usual pause.
      wakeWorker(name);
      const failure = (await Promise.allSettled(batch.map(({ data }) => run(data)))).find(
        (result) => result.status === "rejected",
      );
      if (!failure) return;
      log.error({ err: failure.reason, job: name }, "A job failed");
      throw failure.reason;
    });
    queue.workers.set(name, worker);
  }
  const ticking = setInterval(() => {
    databaseTime()
      .then((time) => Promise.all(schedules.map((check) => check(time))))
      .catch(warn);
  }, SCHEDULE_CHECK_MS);
  return async () => {
    clearInterval(ticking);
    // With the database down, unfinished jobs cannot be handed back. They expire instead.
    await boss.stop({ timeout: 5000 }).catch(warn);
    await Promise.all(jobs.map((job) => job.stop?.()));
  };
}

/** Inside a command, the jobs commit or roll back with it. */
export async function enqueue(jobs: { name: string; data: object; afterSeconds?: number }[]): Promise<void> {
  if (jobs.length === 0) return;
  if (!queue.boss) throw new Error("The job queue is not running.");
  await queue.boss.insert(
    jobs.map(({ name, data, afterSeconds }) => ({ name, data, startAfter: afterSeconds?.toString() })),
  );
  // This server's worker need not wait for its next poll.
  for (const name of new Set(jobs.map((job) => job.name))) afterCommit(() => wakeWorker(name));
}
