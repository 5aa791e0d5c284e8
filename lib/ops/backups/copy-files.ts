import { constants, type Stats } from "node:fs";
import { copyFile, mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { withConnection } from "@/lib/platform/database/migrate";

// The coarsest file times in use. A file written this recently could change again and keep its time.
const TIME_STEP_MS = 2000;
const LOG_SEGMENT = /^pg_wal\/([0-9A-F]{24})$/;

/** For each path copied, how it looked then; or null if that would not show a later change. */
type Copied = Map<string, string | null>;

const lookOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** Brings `to` up to date with `from`, but for the log segments that are not `wanted`. */
async function copyChanges(
  from: string,
  to: string,
  before: Copied,
  wanted: (segment: string) => boolean,
  onError: (error: NodeJS.ErrnoException) => void,
): Promise<Copied> {
  const copied: Copied = new Map();
  async function visit(path: string): Promise<void> {
    const segment = LOG_SEGMENT.exec(path)?.[1];
    if (segment && !wanted(segment)) return;
    const settledBefore = Date.now() - TIME_STEP_MS;
    const stats = await stat(join(from, path));
    if (stats.isDirectory()) {
      await mkdir(join(to, path), { recursive: true, mode: 0o700 });
      copied.set(path, null);
      const names = await readdir(join(from, path));
      // Every copy ends before a failure is passed on, so that the caller can remove the folder.
      const visits = await Promise.allSettled(names.map((name) => visit(join(path, name))));
      for (const result of visits) if (result.status === "rejected") onError(result.reason);
      return;
    }
    if (before.get(path) !== lookOf(stats)) {
      await copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    }
    copied.set(path, stats.mtimeMs < settledBefore ? lookOf(stats) : null);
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
  const rough = await copyChanges(
    from,
    to,
    new Map(),
    () => false,
    (error) => {
      if (error.code !== "ENOENT") throw error;
    },
  );
  // With the only connection in hand, nothing writes to the files.
  await withConnection(async (connection) => {
    await connection.query("CHECKPOINT");
    const { rows } = await connection.query(
      "SELECT redo_wal_file AS first, pg_walfile_name(pg_current_wal_insert_lsn()) AS last FROM pg_control_checkpoint()",
    );
    const [{ first, last }] = rows;
    await copyChanges(
      from,
      to,
      rough,
      (segment) => segment >= first && segment <= last,
      (error) => {
        throw error;
      },
    );
  });
}
