import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { onServer } from "../support/database";
import { startPostgres } from "../support/postgres-server";
import { startProduct } from "../support/product";
import { prepareCompany } from "./prepare";

const PATIENCE = { timeout: 60_000, interval: 200 };

test("a full disk gets a clear answer and loses nothing, and work goes on once there is room", async ({ skip }) => {
  const disk = mkdtempSync(join(tmpdir(), "countersign-disk-"));
  onTestFinished(() => rmSync(disk, { recursive: true }));
  skip(spawnSync("mount", ["-t", "tmpfs", "-o", "size=160m", "tmpfs", disk]).status !== 0, "It must mount a tmpfs");
  onTestFinished(() => void execFileSync("umount", ["--lazy", disk]));
  const postgres = onServer ? startPostgres(disk) : undefined;
  onTestFinished(() => postgres?.stop());
  const settings = { DATA_DIR: join(disk, "data"), DATABASE_URL: postgres?.url, APP_SECRET: "s".repeat(32) };
  const { employee } = await prepareCompany(settings);
  const product = await startProduct("start", settings);
  onTestFinished(() => product.stop("SIGKILL").then(({output}) => writeFileSync("/tmp/crash-disk-out.log", output)));

  const saved = [];
  async function submit() {
    const title = `Request ${saved.length}`;
    const lines = Array.from({ length: 100 }, () => ({
      ...{ amount: "20", date: "2026-03-02", merchant: title },
      note: randomBytes(750).toString("base64"),
    }));
    const answer = await product.api(employee, "POST", "/requests", { title, lines }, { "Idempotency-Key": title });
    if (answer.status === 201) saved.push(title);
    return answer;
  }

  const ballast = join(disk, "ballast");
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(ballast, Buffer.alloc(bavail * bsize - Number(process.env.ROOM ?? 0)));
  let refusal = await submit();
  while (refusal.status === 201) refusal = await submit();
  const more = []; for (let i = 0; i < 6; i++) { const r = await submit(); more.push([r.status, r.body.detail]); await new Promise((r) => setTimeout(r, 1000)); }
  console.log(saved.length, refusal.body, more);
  expect(refusal).toMatchObject({ status: 503, body: { detail: expect.stringContaining("disk is full") } });

  rmSync(ballast);
  await expect.poll(async () => (await submit()).status, PATIENCE).toBe(201);
  const { body } = await product.api(employee, "GET", "/requests?limit=100");
  expect(body.items.map(({ title }) => title).sort()).toEqual(saved.sort());
});
