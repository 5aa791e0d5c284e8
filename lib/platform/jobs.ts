import PgBoss from "pg-boss";
import { query } from "./database/database";
import { log } from "./log";

export interface RecurringJob {
  name: string;
  cron: string;
  run(): Promise<void>;
}

/** Runs each job at start and on its schedule, on one server at a time. Resolves to a way to stop. */
export async function startJobs(jobs: RecurringJob[]): Promise<() => Promise<void>> {
  const boss = new PgBoss({ db: { executeSql }, pollingIntervalSeconds: 5, retentionDays: 1 });
  boss.on("error", (err) => log.warn({ err }, "The job queue failed a step, and will try again"));
  await boss.start();
  for (const { name, cron, run } of jobs) {
    await boss.createQueue(name, { name, policy: "short" });
    await boss.schedule(name, cron);
    await boss.send(name, {});
    await boss.work(name, () =>
      run().catch((err: unknown) => {
        log.error({ err, job: name }, "A job failed");
        throw err;
      }),
    );
  }
  return () => boss.stop({ timeout: 5000 });
}

/**
 * pg-boss wraps its scripts in BEGIN and COMMIT, and one that fails would leave a shared connection
 * inside a broken transaction. Sent together without them, the statements are still one transaction.
 */
async function executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
  return query({ text: text.replace(/^\s*BEGIN;([\s\S]*)COMMIT;\s*$/, "$1"), values });
}
