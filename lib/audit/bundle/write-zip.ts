import { finished } from "node:stream/promises";
import { promisify } from "node:util";
import ZipStream from "zip-stream";

export interface ZipEntry {
  path: string;
  /** Text is compressed. Bytes are receipts, which already are. */
  content: string | Uint8Array;
}

/** Takes the next entry only when the reader has taken the last, so it holds one at a time. */
export async function* writeZip(entries: AsyncIterable<ZipEntry>, date: Date): AsyncGenerator<Uint8Array> {
  const zip = new ZipStream();
  const add = promisify(zip.entry.bind(zip));
  const output: Uint8Array[] = [];
  zip.on("data", (chunk: Uint8Array) => output.push(chunk));
  for await (const { path, content } of entries) {
    await add(Buffer.from(content), { name: path, date, store: typeof content !== "string" });
    yield* output.splice(0);
  }
  zip.finalize();
  await finished(zip);
  yield* output;
}
