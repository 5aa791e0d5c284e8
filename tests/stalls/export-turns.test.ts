import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { downloadTable } from "@/lib/intake/tables/download-table";
import { EXPORTS_AT_ONCE } from "@/lib/platform/services/export-turns";

test("20 exports read two pages at a time, and one that nobody reads holds up none", async () => {
  let [reading, most] = [0, 0];
  const start = () =>
    downloadTable<number>("a", "csv", [["N", "number", (row) => row]], async (last = 0) => {
      most = Math.max(most, ++reading);
      await sleep(1);
      reading--;
      return last < 3 ? [last + 1] : [];
    }).body;
  const stalled = [start(), start(), start()].map((body) => body.getReader());
  await Promise.all(stalled.map((reader) => reader.read()));
  const files = await Promise.all(Array.from({ length: 20 }, () => new Response(start()).text()));
  expect(new Set(files)).toEqual(new Set(["N\r\n1\r\n2\r\n3\r\n"]));
  expect(most).toBe(EXPORTS_AT_ONCE);
});
