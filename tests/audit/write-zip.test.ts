import { closeSync, openSync, writeSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { writeZip } from "@/lib/audit/bundle/write-zip";
import { newPath } from "./support";

async function lastEntryOf(zip) {
  let last;
  for await (const entry of zip.eachEntry()) last = entry;
  const content = await text(await zip.openReadStreamPromise(last));
  zip.close();
  return { count: zip.entryCount, offset: last.relativeOffsetOfLocalHeader, content };
}

function* entries(count, content) {
  for (let index = 0; index < count; index++) yield { path: String(index), content };
  yield { path: "last", content: "the end" };
}

test("a ZIP can hold more than 65,535 entries", async () => {
  const chunks = [];
  for await (const chunk of writeZip(entries(66_000, Buffer.from("x")), new Date())) chunks.push(chunk);
  expect(await lastEntryOf(await yauzl.fromBufferPromise(Buffer.concat(chunks)))).toMatchObject({
    count: 66_001,
    content: "the end",
  });
});

test("a ZIP can be larger than 4 GB", async () => {
  const zeros = Buffer.alloc(2 ** 24);
  const file = newPath();
  const handle = openSync(file, "w");
  let position = 0;
  for await (const chunk of writeZip(entries(257, zeros), new Date())) {
    // Zeros are left as holes, so the file takes no room.
    if (!zeros.equals(chunk)) writeSync(handle, chunk, 0, chunk.length, position);
    position += chunk.length;
  }
  closeSync(handle);
  const { offset, content } = await lastEntryOf(await yauzl.openPromise(file, { autoClose: false }));
  expect(offset).toBeGreaterThan(2 ** 32);
  expect(content).toBe("the end");
});
