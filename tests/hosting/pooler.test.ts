import { expect, inject, onTestFinished, test, vi } from "vitest";
import { startDatabase } from "@/bin/start-database";
import { listenForChanges, onChange } from "@/lib/platform/services/live";
import { MIGRATIONS, useScratch } from "../backups/support";
import { answer, createCompany, submit } from "../support/company";
import { startPgBouncer } from "../support/pgbouncer";
import { createDatabase, queryOnce } from "../support/postgres-server";

useScratch();

async function pooled(template: string, ...settings: string[]) {
  const direct = await createDatabase(inject("postgresUrl"), template);
  const { url, stop } = await startPgBouncer(direct, ...settings);
  onTestFinished(stop);
  return { direct, databaseUrl: url, databaseTimeout: 10 };
}

test.each([
  ["transaction", 0, 1],
  ["transaction", 0, 3],
  ["transaction", 1, 2],
  ["transaction", 1, 3],
  ["statement", 0, 1],
])(
  "%s mode is refused, and leaves nothing behind (round robin %i, %i sessions)",
  async (mode, inTurn, sessions) => {
    const place = await pooled("template1", `pool_mode = ${mode}`, `server_round_robin = ${inTurn}`);
    await Promise.all(
      Array.from({ length: sessions }, () => queryOnce(place.databaseUrl, "SELECT pg_sleep(0.05)")),
    );
    await expect(startDatabase(place, MIGRATIONS)).rejects.toThrow(
      /pooler in transaction mode.* direct address/,
    );
    const left = `SELECT FROM pg_tables WHERE schemaname = 'public' UNION ALL
    SELECT FROM pg_locks JOIN pg_database d ON d.oid = database WHERE locktype = 'advisory' AND datname = current_database()`;
    expect(await queryOnce(place.direct, left)).toEqual([]);
  },
);

test("in session mode a request is approved, and its change is heard", async () => {
  onTestFinished(await startDatabase(await pooled("migrated", "pool_mode = session"), MIGRATIONS));
  const heard = [];
  const stopping = new AbortController();
  const stopHearing = onChange(({ requestId }) => heard.push(requestId));
  const listening = listenForChanges(stopping.signal);
  onTestFinished(() => {
    stopHearing();
    stopping.abort();
    return listening;
  });
  const { employee, manager } = await createCompany();
  const request = await submit(employee, "1500");
  expect(await answer(manager, request)).toMatchObject({ status: "approved" });
  await vi.waitFor(() => expect(heard).toContain(request.id), 5000);
});
