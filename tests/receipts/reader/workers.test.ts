import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { getPriority } from "node:os";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import {
  configureReceiptWorker,
  prepareReceipt,
  readReceipt,
  receiptWorkerIds,
  stopReceiptWorkers,
} from "@/lib/intake/receipts/client";
import { textPdf, worker } from "./make-files";

const pdf = await textPdf("Kiosk\n4 May 2026\nTotal | 12.00");
const read = () => readReceipt(pdf, { today: "2026-12-31" });
const patience = { timeout: 10_000 };

/** An orphan that has ended stays listed, as a zombie, until something collects it. */
function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

async function startReader(): Promise<number> {
  await read();
  return Number(receiptWorkerIds().read);
}

async function startParent(mode: "finish" | "hang") {
  const script = fileURLToPath(new URL("./parent-process.ts", import.meta.url));
  const parent = spawn(process.execPath, [...worker.execArgv, script, mode], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void parent.kill("SIGKILL"));
  const exited = once(parent, "exit");
  const workerId = Number(await once(parent.stdout, "data"));
  expect(workerId).toBeGreaterThan(0);
  return { parent, exited, workerId };
}

beforeEach(() => configureReceiptWorker(worker));
afterEach(stopReceiptWorkers);

test("a reader that crashes fails one receipt, and a new one takes the next", async () => {
  const pid = await startReader();
  process.kill(pid, "SIGSTOP");
  const [first, second] = [read(), read()];
  setImmediate(() => process.kill(pid, "SIGKILL"));
  await expect(first).rejects.toThrow(/stopped unexpectedly/);
  expect((await second).total).toBe("12.00");
});

test("a stuck reader holds up no upload, and is killed when its time is up", async () => {
  const [pid] = await Promise.all([startReader(), prepareReceipt(pdf)]);
  expect(getPriority(pid)).toBeGreaterThanOrEqual(10);
  process.kill(pid, "SIGSTOP");
  const upload = prepareReceipt(pdf);
  configureReceiptWorker({ ...worker, timeoutMs: 300 });
  await expect(read()).rejects.toThrow(/took too long/);
  await expect.poll(() => isRunning(pid), patience).toBe(false);
  expect((await upload).pageCount).toBe(1);
});

test("an idle reader exits", async () => {
  configureReceiptWorker({ ...worker, idleMs: 300 });
  const pid = await startReader();
  expect(isRunning(pid)).toBe(true);
  await expect.poll(() => isRunning(pid), patience).toBe(false);
});

test("stopping fails the receipts that wait, and starts no new process for them", async () => {
  const outcomes = Promise.allSettled([read(), read()]);
  await expect.poll(() => receiptWorkerIds().read, { interval: 1 }).toBeDefined();
  await stopReceiptWorkers();
  const stopped = { reason: { message: expect.stringMatching(/stopping/) } };
  expect(await outcomes).toMatchObject([stopped, stopped]);
  expect(receiptWorkerIds().read).toBeUndefined();
});

test("a worker does not keep its parent from exiting", async () => {
  const { exited, workerId } = await startParent("finish");
  const start = Date.now();
  expect(await exited).toEqual([0, null]);
  expect(Date.now() - start).toBeLessThan(patience.timeout);
  await expect.poll(() => isRunning(workerId), patience).toBe(false);
});

test("a worker stuck in a loop ends when its parent is killed", async () => {
  const { parent, workerId } = await startParent("hang");
  expect(isRunning(workerId)).toBe(true);
  parent.kill("SIGKILL");
  await expect.poll(() => isRunning(workerId), patience).toBe(false);
});
