import { promisify } from "node:util";
import { crc32, deflateRaw } from "node:zlib";

// fflate writes no ZIP64, and yazl looks through every earlier entry to add one. Field names follow APPNOTE 4.3.

export interface ZipEntry {
  /** In ASCII. */
  path: string;
  /** Text is compressed. Bytes are receipts, which already are. */
  content: string | Uint8Array;
}

const MAX_16 = 0xffff;
const MAX_32 = 0xffffffff;
const VERSION = 45;
const RECORDS_PER_BLOCK = 1000;
const deflate = promisify(deflateRaw);

/** Little-endian numbers, each given with its width in bytes. */
function pack(...fields: [width: 2 | 4 | 8, value: number][]): Buffer {
  const bytes = Buffer.allocUnsafe(fields.reduce((sum, [width]) => sum + width, 0));
  let at = 0;
  for (const [width, value] of fields) {
    at = width === 8 ? bytes.writeBigUInt64LE(BigInt(value), at) : bytes.writeUIntLE(value, at, width);
  }
  return bytes;
}

function dosTime(at: Date): Buffer {
  return pack(
    [2, (at.getUTCHours() << 11) | (at.getUTCMinutes() << 5) | (at.getUTCSeconds() >> 1)],
    [2, ((at.getUTCFullYear() - 1980) << 9) | ((at.getUTCMonth() + 1) << 5) | at.getUTCDate()],
  );
}

// biome-ignore format: one record to a line
function ending(count: number, start: number, size: number): Buffer {
  const few = Math.min(count, MAX_16);
  const classic = pack([4, 0x06054b50], [4, 0], [2, few], [2, few], [4, Math.min(size, MAX_32)], [4, Math.min(start, MAX_32)], [2, 0]);
  if (count < MAX_16 && start + size < MAX_32) return classic;
  return Buffer.concat([
    pack([4, 0x06064b50], [8, 44], [2, VERSION], [2, VERSION], [8, 0], [8, count], [8, count], [8, size], [8, start]),
    pack([4, 0x07064b50], [4, 0], [8, start + size], [4, 1]),
    classic,
  ]);
}

/** Holds one entry at a time, and the table of contents that ends a ZIP: about 100 bytes an entry. */
export async function* writeZip(entries: AsyncIterable<ZipEntry>, at: Date): AsyncGenerator<Uint8Array> {
  const time = dosTime(at);
  const blocks: Buffer[] = [];
  const records: Buffer[] = [];
  let offset = 0;
  let count = 0;
  for await (const { path, content } of entries) {
    const isText = typeof content === "string";
    const bytes = isText ? Buffer.from(content) : content;
    const stored = isText ? await deflate(bytes) : bytes;
    const name = Buffer.from(path);
    const isFar = offset >= MAX_32;
    const extra = isFar ? pack([2, 1], [2, 8], [8, offset]) : pack();
    // The version needed, flags, method, time, checksum, both sizes and the name's length.
    const described = Buffer.concat([
      pack([2, isFar ? VERSION : 20], [2, 0], [2, isText ? 8 : 0]),
      time,
      pack([4, crc32(bytes)], [4, stored.length], [4, bytes.length], [2, name.length]),
    ]);
    const header = Buffer.concat([pack([4, 0x04034b50]), described, pack([2, 0]), name]);
    // The lengths of the extra field and comment, the disk, both kinds of attribute, and the offset.
    const placed = pack([2, extra.length], [2, 0], [2, 0], [2, 0], [4, 0], [4, Math.min(offset, MAX_32)]);
    records.push(Buffer.concat([pack([4, 0x02014b50], [2, VERSION]), described, placed, name, extra]));
    if (++count % RECORDS_PER_BLOCK === 0) blocks.push(Buffer.concat(records.splice(0)));
    offset += header.length + stored.length;
    yield header;
    yield stored;
  }
  blocks.push(Buffer.concat(records));
  yield* blocks;
  const size = blocks.reduce((sum, block) => sum + block.length, 0);
  yield ending(count, offset, size);
}
