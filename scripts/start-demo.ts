import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

interface Demo {
  url: string;
  stop(): Promise<void>;
}

/** Starts the built demo in a temporary folder, and waits until it has read its sample receipts. */
export async function startDemo(): Promise<Demo> {
  const { PATH, PORT = "3100" } = process.env;
  const [DATA_DIR, METRICS_TOKEN] = [mkdtempSync(join(tmpdir(), "countersign-demo-")), randomUUID()];
  // The developer's other settings stay out, so the demo cannot open their database or send their email.
  const server = spawn(process.execPath, ["dist/countersign.js", "demo"], {
    env: { NODE_ENV: "production", PATH, PORT, DATA_DIR, METRICS_TOKEN },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const removed = once(server, "close").then(() => rmSync(DATA_DIR, { recursive: true }));
  const url = `http://127.0.0.1:${PORT}`;

  async function isIdle(): Promise<boolean> {
    const headers = { Authorization: `Bearer ${METRICS_TOKEN}` };
    const response = await fetch(`${url}/api/metrics`, { headers }).catch(() => null);
    return (await response?.text())?.includes('jobs{state="due"} 0\n') ?? false;
  }
  while (!(await isIdle())) {
    if (server.exitCode !== null || server.signalCode)
      throw new Error("The demo stopped before it was ready.");
    await sleep(500);
  }
  return {
    url,
    stop(): Promise<void> {
      server.kill();
      return removed;
    },
  };
}
