import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { onServer } from "../support/database";
import { startPostgres } from "../support/postgres-server";
import { startProduct } from "../support/product";
import { prepareCompany } from "./prepare";

const PATIENCE = { timeout: 60_000, interval: 200 };
const DISK_FULL = { status: 503, body: { detail: expect.stringContaining("disk is full") } };

// It starts servers and databases several times, which is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

test("a full disk gets a clear answer and loses nothing, and work goes on once there is room", async ({
  skip,
}) => {
  const disk = mkdtempSync(join(tmpdir(), "countersign-disk-"));
  onTestFinished(() => rmSync(disk, { recursive: true }));
  skip(
    spawnSync("mount", ["-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]).status !== 0,
    "It must mount a tmpfs",
  );
  onTestFinished(() => void execFileSync("umount", ["--lazy", disk]));
  const postgres = onServer ? startPostgres({ parent: disk }) : undefined;
  onTestFinished(() => postgres?.stop());
  const settings = { DATA_DIR: join(disk, "data"), DATABASE_URL: postgres?.url, APP_SECRET: "s".repeat(32) };
  const { employee } = await prepareCompany(settings);
  const product = await startProduct("start", settings);
  onTestFinished(() => product.stop("SIGKILL"));

  const saved = [];
  async function submit() {
    const title = `Request ${saved.length}`;
    const lines = Array.from({ length: 100 }, () => ({
      ...{ amount: "20", date: "2026-03-02", merchant: title },
      note: randomBytes(750).toString("base64"),
    }));
    const answer = await product.api(
      employee,
      "POST",
      "/requests",
      { title, lines },
      { "Idempotency-Key": title },
    );
    if (answer.status === 201) saved.push(title);
    return answer;
  }

  const ballast = join(disk, "ballast");
  async function fillLeaving(room: number) {
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(ballast, Buffer.alloc(bavail * bsize - room));
    let answer = await submit();
    while (answer.status === 201) answer = await submit();
    expect(answer).toMatchObject(DISK_FULL);
  }
  const worksAgain = () => expect.poll(async () => (await submit()).status, PATIENCE).toBe(201);

  // A table that cannot grow fails one command.
  await fillLeaving(0);
  rmSync(ballast);
  await worksAgain();

  // A log that cannot grow by its next 16 MB stops the database.
  await fillLeaving(16_000_000);
  await expect.poll(product.output).toContain("pg_wal");
  if (postgres) await expect.poll(postgres.isRunning, PATIENCE).toBe(false);
  else await expect.poll(submit, PATIENCE).toMatchObject(DISK_FULL);
  rmSync(ballast);
  // A PostgreSQL server is started again by whoever runs it.
  await postgres?.start();
  await worksAgain();

  const stored = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await product.api(employee, "GET", `/requests?limit=100&cursor=${cursor}`);
    stored.push(...body.items.map(({ title }) => title));
    cursor = body.nextCursor;
  }
  expect(stored.sort()).toEqual(saved.sort());
  expect((await product.stop()).code).toBe(0);
});
