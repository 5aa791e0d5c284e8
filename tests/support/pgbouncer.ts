import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { queryOnce } from "./postgres-server";
import { freePort } from "./product";
import { socketFolderOf } from "./stalling-proxy";
import { pgbouncerPath } from "./system-programs";

/** Runs PgBouncer in front of a test database, with these lines in its settings. */
export async function startPgBouncer(databaseUrl: string, ...settings: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-pgbouncer-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const lines = [
    "[databases]",
    `* = host=${socketFolderOf(databaseUrl)} user=postgres`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    ...settings,
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), lines.join("\n"));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ["--user", "nobody"] : [];
  const pooler = spawn(pgbouncerPath(), [...user, "pgbouncer.ini"], { cwd: folder, stdio: "ignore" });
  const closed = once(pooler, "close");
  const url = Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}`, search: "" }).href;
  await vi.waitFor(() => queryOnce(url, "SELECT"), 10_000);
  return {
    url,
    async stop() {
      pooler.kill("SIGKILL");
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}
