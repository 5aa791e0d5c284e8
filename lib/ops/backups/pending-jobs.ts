import type { PoolClient } from "pg";
import PgBoss from "pg-boss";
import type { PendingJob } from "./schema";

/** A running job counts, since its work is not in the snapshot. Scheduled ones are queued again by every start. */
export const PENDING_JOBS = `SELECT json_build_object('name', name, 'data', data, 'startAfter', start_after,
    'retryLimit', retry_limit, 'retryDelay', retry_delay, 'expireInSeconds', extract(epoch FROM expire_in)::int)
  FROM pgboss.job WHERE state IN ('created', 'retry', 'active')
    AND NOT starts_with(name, '__pgboss__') AND name NOT IN (SELECT name FROM pgboss.schedule)`;

/** Makes pg-boss's tables. Resolves to a way to queue jobs, which joins the connection's transaction. */
export async function prepareQueue(connection: PoolClient): Promise<(jobs: PendingJob[]) => Promise<void>> {
  const db = { executeSql: (text: string, values: unknown[]) => connection.query(text, values) };
  const boss = new PgBoss({ db, supervise: false, schedule: false });
  await boss.start();
  await boss.stop({ graceful: false });
  return async (jobs) => {
    for (const job of new Map(jobs.map((each) => [each.name, each])).values()) {
      const { name, retryLimit, retryDelay, expireInSeconds } = job;
      await boss.createQueue(name, { name, retryLimit, retryDelay, expireInSeconds });
    }
    // pg-boss discards a job that has been due for two weeks, and a backup can be older than that.
    const due = ({ startAfter }: PendingJob): Date => new Date(Math.max(Date.parse(startAfter), Date.now()));
    await boss.insert(jobs.map((job) => ({ ...job, startAfter: due(job) })));
  };
}
