import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { AGE_OPENING, type BackupKeys, decrypt, WrongKey } from "./encryption";
import { type Batch, FORMAT, type Header, headerSchema } from "./schema";

const NEWLINE = 0x0a;
const OPENING = /^\{"countersignBackup":(\d+)/;
const CLOSING = /^\{"sha256":"(\w{64})"\}\n$/;

export const FROM_NEWER_RELEASE =
  "This backup was made by a newer Countersign. Upgrade before you restore it.";

const damaged = (file: string): Error =>
  new Error(`${file} is damaged, cut short, or not a Countersign backup.`);

async function kindOf(file: string): Promise<"encrypted" | "gzip" | "other"> {
  const start = await buffer(createReadStream(file, { end: AGE_OPENING.length - 1 }));
  if (start.toString() === AGE_OPENING) return "encrypted";
  return start[0] === 0x1f && start[1] === 0x8b ? "gzip" : "other";
}

/** By its first bytes, which tell a backup from an audit bundle. */
export async function seemsBackup(file: string): Promise<boolean> {
  return (await kindOf(file).catch(() => "other")) !== "other";
}

async function* unpack(file: string, keys: BackupKeys): AsyncGenerator<Buffer> {
  try {
    const isEncrypted = (await kindOf(file)) === "encrypted";
    const stored = createReadStream(file);
    // An error in any stream comes out of the last one.
    yield* pipeline(
      isEncrypted ? decrypt(stored, keys) : stored,
      createGunzip({ chunkSize: 256 * 1024 }),
      () => stored.destroy(),
    );
  } catch (error) {
    if (error instanceof WrongKey) throw new Error(`${file} is encrypted. ${error.message}`);
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw damaged(file);
    throw new Error(code === "ENOENT" ? `There is no file ${file}.` : `${file} cannot be read (${code}).`);
  }
}

/** `readline` reads up to 1,024 lines ahead, and one line can hold a whole receipt. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const pieces: Buffer[] = [];
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces.splice(0), chunk.subarray(0, end + 1)]);
      chunk = chunk.subarray(end + 1);
    }
    if (chunk.length > 0) pieces.push(chunk);
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}

/** Yields the header's line and each batch's, and throws at the end unless they match the checksum. */
async function* checkedLines(file: string, keys: BackupKeys): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  let format: number | undefined;
  let checksum: string | undefined;
  for await (const line of splitLines(unpack(file, keys))) {
    const start = line.toString("latin1", 0, 100);
    format ??= Number(OPENING.exec(start)?.[1]);
    if (format > FORMAT) throw new Error(FROM_NEWER_RELEASE);
    if (!format || checksum) throw damaged(file);
    checksum = CLOSING.exec(start)?.[1];
    if (checksum) continue;
    hash.update(line);
    yield line;
  }
  if (checksum !== hash.digest("hex")) throw damaged(file);
}

/** Reads the whole file, so that a damaged one is refused before any database is touched. */
export async function checkBackupFile(file: string, keys: BackupKeys = {}): Promise<Header> {
  let first: Buffer | undefined;
  for await (const line of checkedLines(file, keys)) first ??= line;
  const header = headerSchema.safeParse(JSON.parse(String(first)));
  if (!header.success) throw damaged(file);
  return header.data;
}

export async function* readBatches(
  file: string,
  header: Header,
  keys: BackupKeys = {},
): AsyncGenerator<Batch> {
  for await (const line of checkedLines(file, keys)) {
    const part: Header | Batch = JSON.parse(line.toString());
    if (!("countersignBackup" in part)) yield part;
    else if (part.takenAt !== header.takenAt)
      throw new Error(`${file} was replaced while it was being read.`);
  }
}
