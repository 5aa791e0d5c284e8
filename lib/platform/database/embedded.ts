import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { tryLock } from "fs-native-extensions";
import { log } from "../log";
import { newPipe } from "../new-pipe";
import { syncPath } from "../sync-path";
import { sql } from "./database";
import type { DatabaseAddress } from "./open-database";
import { serveEmbedded } from "./serve-embedded";

export interface EmbeddedDatabase extends DatabaseAddress {
  stop(): Promise<void>;
}

const UPKEEP_INTERVAL_MS = 10 * 60_000;

interface EmscriptenNodeFs {
  realPath(node: unknown): string;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown; isWrite: boolean }): number };
}

/** PGlite's file system ignores fsync, so a power cut could lose commits. This one passes it on. */
class SyncedFs extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push((module) => {
      const files = (module as unknown as { NODEFS: EmscriptenNodeFs }).NODEFS;
      files.stream_ops.fsync = ({ nfd, node, isWrite }) => {
        // PostgreSQL also syncs what it has opened only for reading, which Windows refuses.
        if (nfd === undefined || !isWrite) syncPath(files.realPath(node));
        else fsyncSync(nfd);
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

function openFiles(folder: string): Promise<PGlite> {
  return PGlite.create({
    fs: new SyncedFs(folder),
    // -F turns fsync off, and fdatasync, the default method, never reaches the file system.
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
      "-c",
      "wal_sync_method=fsync",
    ],
  });
}

/** Made aside and then renamed, so that a first start that is cut short leaves no half of a database. */
async function createFiles(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await openFiles(unfinished)).close();
  for (const file of readdirSync(unfinished, { recursive: true, encoding: "utf8" })) {
    syncPath(join(unfinished, file));
  }
  renameSync(unfinished, folder);
  syncPath(dirname(folder));
}

export const embeddedFolder = (dataDir: string): string => join(dataDir, "database");

/** Two processes would corrupt the files. The kernel frees this lock when its holder dies. */
function takeLock(dataDir: string): number | undefined {
  const lock = openSync(join(dataDir, "database.lock"), "a+");
  if (tryLock(lock)) return lock;
  closeSync(lock);
  return undefined;
}

export function isEmbeddedInUse(dataDir: string): boolean {
  const lock = takeLock(dataDir);
  if (lock !== undefined) closeSync(lock);
  return lock === undefined;
}

/** Starts PostgreSQL inside this process, reachable by `pg` on a private socket. */
export async function startEmbeddedDatabase(
  dataDir: string,
  { withUpkeep = true } = {},
): Promise<EmbeddedDatabase> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = takeLock(dataDir);
  if (lock === undefined) {
    throw new Error(`Another Countersign is using ${dataDir}. Stop it, or set another DATA_DIR.`);
  }
  const folder = embeddedFolder(dataDir);
  if (!existsSync(folder)) await createFiles(folder);

  // The socket has no password, so it lives in a folder that only this user can enter.
  // Windows lets only a pipe's maker and administrators write to it.
  const pipe = process.platform === "win32" ? newPipe() : undefined;
  const socketFolder = pipe ?? mkdtempSync(join(tmpdir(), "countersign-"));
  const stopServing = await serveEmbedded(folder, `${socketFolder}/.s.PGSQL.5432`, openFiles);

  // PGlite has no background workers to do these.
  const upkeep = setInterval(() => {
    sql("VACUUM ANALYZE")
      .then(() => sql("CHECKPOINT"))
      .catch((err: unknown) => log.warn({ err }, "Database upkeep failed"));
  }, UPKEEP_INTERVAL_MS).unref();
  if (!withUpkeep) clearInterval(upkeep);

  return {
    url: `postgres://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(socketFolder)}`,
    // PGlite is a single session.
    connections: 1,
    async stop() {
      clearInterval(upkeep);
      await stopServing();
      if (!pipe) rmSync(socketFolder, { recursive: true, force: true });
      closeSync(lock);
    },
  };
}
