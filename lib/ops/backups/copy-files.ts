import { constants, type Stats } from "node:fs";
import { copyFile, mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { withConnection } from "@/lib/platform/database/with-connection";

// The coarsest file times in use. A file written this recently could change again and keep its time.
const TIME_STEP_MS = 2000;
const LOG_SEGMENT = /^pg_wal[\\/]([0-9A-F]{24})$/;

/** For each path copied, its stamp at the time, or null if a later change might leave the stamp the same. */
type Copied = Map<string, string | null>;

const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/**
 * Brings `to` up to date with `from`. The first pass runs beside other work, so it skips the write-ahead log and
 * files that vanish. The final pass is given the range of log segments to copy, and fails on any error.
 */
async function copyChanges(
  from: string,
  to: string,
  before: Copied,
  finalLog?: { first: string; last: string },
): Promise<Copied> {
  const copied: Copied = new Map();
  async function visit(path: string): Promise<void> {
    const segment = LOG_SEGMENT.exec(path)?.[1];
    if (segment && !(finalLog && segment >= finalLog.first && segment <= finalLog.last)) return;
    const settledBefore = Date.now() - TIME_STEP_MS;
    const stats = await stat(join(from, path));
    if (stats.isDirectory()) {
      await mkdir(join(to, path), { recursive: true, mode: 0o700 });
      copied.set(path, null);
      const names = await readdir(join(from, path));
      // Every copy ends before a failure is passed on, so that the caller can remove the folder.
      const visits = await Promise.allSettled(names.map((name) => visit(join(path, name))));
      for (const result of visits) {
        if (result.status === "rejected" && (finalLog || result.reason.code !== "ENOENT"))
          throw result.reason;
      }
      return;
    }
    if (before.get(path) !== stampOf(stats)) {
      await copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    }
    copied.set(path, stats.mtimeMs < settledBefore ? stampOf(stats) : null);
  }
  await visit("");
  for (const path of before.keys()) {
    if (!copied.has(path)) await rm(join(to, path), { recursive: true, force: true });
  }
  return copied;
}

/**
 * Copies the open embedded database's files. It is one session, so a long snapshot would stop all other work.
 * Instead the bulk is copied while work goes on, and the database is held only to copy what changed meanwhile.
 */
export async function copyOpenDatabase(from: string, to: string): Promise<void> {
  await withConnection((connection) => connection.query("CHECKPOINT"));
  const firstPass = await copyChanges(from, to, new Map());
  // With the only connection in hand, nothing writes to the files.
  await withConnection(async (connection) => {
    await connection.query("CHECKPOINT");
    const { rows } = await connection.query(
      "SELECT redo_wal_file AS first, pg_walfile_name(pg_current_wal_insert_lsn()) AS last FROM pg_control_checkpoint()",
    );
    await copyChanges(from, to, firstPass, rows[0]);
  });
}
