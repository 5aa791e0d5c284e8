import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { postgresFolder } from "./system-programs";

// PostgreSQL refuses to run as root.
const NOBODY = 65_534;

/** A private server, reachable only through a socket in its own folder. */
export function startPostgres(): { url: string; stop(): void } {
  const programs = postgresFolder();
  const folder = mkdtempSync(join(tmpdir(), "countersign-pg-"));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const data = join(folder, "data");
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ["-D", data, ...args], { ...user, cwd: folder, stdio: "pipe" });

  run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync");
  // Not UTC, so that code which leans on the server's time zone fails here.
  const options = `-k ${folder} -c listen_addresses= -c max_connections=200 -c timezone=Pacific/Auckland`;
  run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
  return {
    url: `postgres://postgres@localhost/postgres?host=${encodeURIComponent(folder)}`,
    stop() {
      run("pg_ctl", "-w", "-m", "immediate", "stop");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function queryOnce(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Makes a database on the server, and resolves to its address. */
export async function createDatabase(
  serverUrl: string,
  template = "template1",
  name = `db_${randomUUID().slice(0, 8)}`,
) {
  await queryOnce(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
