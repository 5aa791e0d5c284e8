import { createHash, randomBytes } from "node:crypto";
import { createWriteStream, linkSync, lstatSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { syncPath } from "@/lib/platform/sync-path";
import { type BackupKeys, encrypt } from "./encryption";
import type { Batch, Header } from "./schema";

export function requireNewFile(file: string): void {
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new Error(`${file} already exists. Choose another name, or remove it first.`);
  }
}

async function* linesOf(parts: AsyncIterable<Header | Batch>): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  for await (const part of parts) {
    const line = Buffer.from(`${JSON.stringify(part)}\n`);
    hash.update(line);
    yield line;
  }
  yield Buffer.from(`${JSON.stringify({ sha256: hash.digest("hex") })}\n`);
}

function putInPlace(draft: string, file: string): void {
  try {
    // Unlike a rename, this cannot replace a file that has appeared meanwhile.
    linkSync(draft, file);
  } catch {
    // Some network and removable disks have no links.
    requireNewFile(file);
    renameSync(draft, file);
  }
  syncPath(dirname(file));
}

function createDraft(draft: string): number {
  try {
    return openSync(draft, "wx", 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`${dirname(draft)} is not a folder that can be written (${code}).`);
  }
}

/** Writes gzipped JSON lines and then their checksum. The file appears only once it is whole and on disk. */
export async function writeBackupFile(
  file: string,
  parts: AsyncIterable<Header | Batch>,
  keys: BackupKeys = {},
): Promise<void> {
  const draft = `${file}.${randomBytes(4).toString("hex")}.partial`;
  const fd = createDraft(draft);
  const discard = (): void => rmSync(draft, { force: true });
  process.once("exit", discard);
  try {
    await pipeline(
      linesOf(parts),
      createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024 }),
      (packed: AsyncIterable<Buffer>) => encrypt(packed, keys),
      createWriteStream(draft, { fd, flush: true }),
    );
    putInPlace(draft, file);
  } finally {
    process.off("exit", discard);
    discard();
  }
}
