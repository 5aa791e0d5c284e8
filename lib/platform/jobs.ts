import PgBoss from "pg-boss";
import { query } from "./database/database";
import { log } from "./log";
import { processWide } from "./process-wide";

export interface Job<Data = never> {
  name: string;
  /** A job with a schedule also runs at start, and never queues up behind itself. */
  cron?: string;
  run(data: Data): Promise<void>;
}

// After this long a job is taken to have died with its server, and is run again.
const EXPIRES_AFTER_SECONDS = 300;

const queue = processWide<{ boss?: PgBoss; workers: Map<string, string> }>("jobs", () => ({
  workers: new Map(),
}));

/** Works each job on one server at a time. Resolves to a way to stop. */
export async function startJobs(jobs: Job[]): Promise<() => Promise<void>> {
  const boss = new PgBoss({ db: { executeSql }, pollingIntervalSeconds: 5 });
  boss.on("error", (err) => log.warn({ err }, "The job queue failed a step, and will try again"));
  await boss.start();
  queue.boss = boss;
  for (const { name, cron, run } of jobs) {
    await boss.createQueue(name, {
      name,
      policy: cron ? "short" : "standard",
      expireInSeconds: EXPIRES_AFTER_SECONDS,
    });
    if (cron) {
      await boss.schedule(name, cron);
      await boss.send(name, {});
    }
    const worker = await boss.work<never>(name, async (batch) => {
      // More may be waiting, so look again without the usual pause.
      wakeWorker(name);
      for (const { data } of batch) {
        await run(data).catch((err: unknown) => {
          log.error({ err, job: name }, "A job failed");
          throw err;
        });
      }
    });
    queue.workers.set(name, worker);
  }
  return () => boss.stop({ timeout: 5000 });
}

/** Inside a command, the job commits or rolls back with it. */
export async function enqueue(name: string, data: object): Promise<void> {
  if (!queue.boss) throw new Error("The job queue is not running.");
  await queue.boss.send(name, data);
}

/** Call after the commit, so that this server's worker need not wait for its next poll. */
export function wakeWorker(name: string): void {
  queue.boss?.notifyWorker(queue.workers.get(name) ?? "");
}

/**
 * pg-boss wraps its scripts in BEGIN and COMMIT, and one that fails would leave a shared connection
 * inside a broken transaction. Sent together without them, the statements are still one transaction.
 */
async function executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
  return query({ text: text.replace(/^\s*BEGIN;([\s\S]*)COMMIT;\s*$/, "$1"), values });
}
