import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { database, sql } from "../database/database";
import { processWide } from "../process-wide";

const registry = processWide("metrics", () => new Registry());

export const callSeconds = processWide(
  "call seconds",
  () =>
    new Histogram({
      name: "countersign_call_seconds",
      help: "HTTP calls, by kind and status",
      labelNames: ["kind", "status"],
      registers: [registry],
    }),
);

function gauge(name: string, help: string, read: () => Promise<Record<string, number> | undefined>): Gauge {
  return new Gauge({
    name: `countersign_${name}`,
    help,
    labelNames: ["state"],
    registers: [registry],
    async collect() {
      this.reset();
      // The other metrics matter most while the database is down.
      for (const [state, value] of Object.entries((await read().catch(() => undefined)) ?? {}))
        this.set({ state }, value);
    },
  });
}

const counts = (rows: Record<string, string>) => async (): Promise<Record<string, number> | undefined> =>
  (
    await sql<Record<string, number>>(
      `SELECT ${Object.entries(rows).map(([state, from]) => `(SELECT count(*) FROM ${from}) AS ${state}`)}`,
    )
  )[0];

export function startCollectingMetrics(): void {
  collectDefaultMetrics({ register: registry });
  gauge(
    "requests",
    "Requests that wait on someone",
    counts({
      pending: "request WHERE status = 'pending'",
      stuck: "request WHERE stuck",
      payable: "request WHERE payable",
    }),
  );
  gauge(
    "deliveries",
    "Mail and webhook deliveries",
    counts({
      due: `delivery WHERE status = 'pending' AND coalesce("nextTryAt", '-infinity') <= now()`,
      failing: "delivery WHERE error IS NOT NULL",
    }),
  );
  gauge(
    "jobs",
    "Background jobs",
    counts({ due: "pgboss.job WHERE state < 'active' AND start_after < now()" }),
  );
  gauge("database_connections", "This server's pool", async () => {
    const { totalCount, idleCount, waitingCount } = database().pool;
    return { busy: totalCount - idleCount, idle: idleCount, awaited: waitingCount };
  });
}

export async function metricsResponse(): Promise<Response> {
  return new Response(await registry.metrics(), {
    headers: { "Content-Type": registry.contentType, "Cache-Control": "no-store" },
  });
}
