import { randomBytes, randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { backUp } from "@/bin/back-up";
import { restore } from "@/bin/restore";
import { answerInterrupt } from "@/lib/agents/answer-interrupt";
import { getReceiptOriginal } from "@/lib/expenses/receipts/get-receipt";
import { askForCopy, offerCopies } from "@/lib/ops/backups/live-copy";
import { takeBackup } from "@/lib/ops/backups/take-backup";
import { db, sql } from "@/lib/platform/database/database";
import { migrate } from "@/lib/platform/database/migrate";
import { enqueue, startJobs } from "@/lib/platform/services/jobs";
import { post, withToken } from "../agents/support";
import { answer, createCompany, submit, waitingOn } from "../support/company";
import { queryOnce } from "../support/postgres-server";
import { everything, inside, MIGRATIONS, SECRET, useScratch } from "./support";

const scratch = useScratch();
const KINDS = ["embedded", "server"];
const RECEIPT = randomBytes(5 * 1024 * 1024);

async function fillCompany() {
  await migrate(MIGRATIONS);
  const people = await createCompany();
  const title = 'Zürich "trip" \\N 🧾';
  const paused = await answer(people.manager, await submit(people.employee, "15000", { title }));
  const question = await post(withToken(people.employee), "Go on? \0");
  const receipt = { fileName: "a.pdf", mediaType: "application/pdf", pageCount: 1, hash: "a" };
  const { id } = await db().receipt.create({
    data: { ...receipt, id: randomUUID(), ownerId: people.employee.id },
  });
  await sql("INSERT INTO receipt_file VALUES ($1, 0, $2), ($1, 1, '')", [id, RECEIPT]);

  const stopJobs = await startJobs([{ name: "errand", run: async () => undefined }]);
  await stopJobs();
  await enqueue(
    [0, 1, 2, 3600].map((afterSeconds) => ({ name: "errand", data: { afterSeconds }, afterSeconds })),
  );
  await sql("UPDATE pgboss.job SET state = 'active' WHERE data->>'afterSeconds' = '1'");
  await sql("UPDATE pgboss.job SET state = 'completed' WHERE data->>'afterSeconds' = '2'");
  await sql("UPDATE pgboss.job SET start_after = '2020-01-01' WHERE data->>'afterSeconds' IN ('0', '1')");
  return { people, paused, question, receiptId: id, stored: await everything() };
}

describe.each(KINDS)("a backup of the %s database", (from) => {
  const file = scratch.path();
  let source;
  let made;
  beforeAll(async () => {
    source = await scratch.install(from);
    made = await inside(source, fillCompany);
    expect(await backUp(source, file, MIGRATIONS)).toBe("Test Co");
  });

  test("is its owner's alone, and holds no secret", () => {
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(gunzipSync(readFileSync(file)).includes(SECRET)).toBe(false);
  });

  test.each(KINDS)("restores whole into the %s one, where work goes on", async (to) => {
    const target = await scratch.install(to);
    await restore(target, file, MIGRATIONS);
    await inside(target, async () => {
      const { people, paused, receiptId, stored } = made;
      expect(await everything()).toEqual(stored);
      const original = await getReceiptOriginal(people.employee, receiptId);
      expect(Buffer.from(await original.arrayBuffer()).equals(RECEIPT)).toBe(true);
      expect((await answer(people.finance, paused)).status).toBe("approved");
      expect(waitingOn(await submit(people.employee, "1500"))).toEqual(["manager"]);
      expect(await answerInterrupt(people.employee, made.question.id, { resume: true })).toMatchObject({
        value: "Go on? \0",
        resume: true,
      });
      expect((await post(withToken(people.employee), "And now?")).number).toBe(made.question.number + 1);

      expect(await sql("SELECT FROM pgboss.job WHERE keep_until < now()")).toEqual([]);
      const ran = [];
      const stopJobs = await startJobs([
        { name: "errand", run: async (data) => ran.push(data.afterSeconds) },
      ]);
      await vi.waitFor(() => expect(ran.sort()).toEqual([0, 1]), 20_000).finally(stopJobs);
      expect(await sql("SELECT data FROM pgboss.job WHERE name = 'errand' AND state = 'created'")).toEqual([
        { data: { afterSeconds: 3600 } },
      ]);
    });
  });

  test("taken while commands run shows one moment", async () => {
    const busyFile = scratch.path();
    const { employee, manager } = made.people;
    let decided = 0;
    const copy = await inside(source, async () => {
      let busy = true;
      const working = [1, 2, 3].map(async () => {
        for (; busy; decided++) await answer(manager, await submit(employee, "1500"));
      });
      await vi.waitFor(() => expect(decided).toBeGreaterThan(3), 20_000);
      const stopCopies = from === "embedded" ? await offerCopies(source.dataDir) : undefined;
      const copy = stopCopies && (await askForCopy(source.dataDir));
      if (!copy) await takeBackup(busyFile, MIGRATIONS, null);
      // The copy has not been read yet, and work goes on all the same.
      const then = decided;
      await vi.waitFor(() => expect(decided).toBeGreaterThan(then + 3), 20_000);
      busy = false;
      await Promise.all(working);
      await stopCopies?.();
      return copy;
    });
    if (copy) {
      await backUp({ dataDir: copy.dataDir, secret: SECRET }, busyFile, MIGRATIONS).finally(copy.discard);
      expect(readdirSync(join(source.dataDir, "copies"))).toEqual([]);
    }

    const target = await scratch.install("server");
    await restore(target, busyFile, MIGRATIONS);
    const requests = await queryOnce(
      target.databaseUrl,
      `SELECT "eventCount" = (SELECT count(*) FROM event WHERE "requestId" = r.id)
        AND (status = 'pending') = EXISTS (SELECT FROM card WHERE "requestId" = r.id AND open)
        AND "checkpointId" = (SELECT max(checkpoint_id) FROM langgraph.checkpoints WHERE thread_id = r.id::text)
        AS whole FROM request r`,
    );
    expect(requests.length).toBeGreaterThan(4);
    expect(requests.length).toBeLessThanOrEqual(decided);
    expect(requests).toEqual(requests.map(() => ({ whole: true })));
  });
});
