// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from its pattern

import { readFileSync } from "node:fs";
import { request } from "node:http";
import { callAction } from "../access/http";
import { BOMBS } from "../support/bombs";
import { peakMbDuring } from "../support/memory";
import { startProduct } from "../support/product";
import { expect, submitByApi, test } from "./support/fixtures";

// Half of what the smallest bomb would unpack to.
const CAP_MB = 250;

test("input past the limits is refused under a cap on memory", async ({ ownDemo: demo }) => {
  test.skip(process.platform !== "linux", "Only Linux tells a process's peak memory");
  const pid = demo.pid();
  // Made first, because an idle image process ends itself.
  const bodies = await Promise.all(BOMBS.map(([, , make]) => make()));
  // Starts the process that opens images.
  const tiny = new FormData();
  tiny.set("file", new Blob(["not a picture"]));
  await demo.api("employee", "POST", "/receipts", tiny);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const peakOfAll = async (work, [first, ...rest] = [pid, ...children]) => {
    if (!first) return work().then(() => 0);
    let others = 0;
    const own = await peakMbDuring(first, async () => {
      others = await peakOfAll(work, rest);
    });
    return own + others;
  };

  for (const [index, [name, path]] of BOMBS.entries()) {
    const body = bodies[index];
    const before = await peakOfAll(async () => undefined);
    const peak = await peakOfAll(async () => {
      expect([413, 422], name).toContain((await demo.api("employee", "POST", path, body)).status);
    });
    expect(peak - before, name).toBeLessThan(CAP_MB);
  }
  await submitByApi(demo, "employee", "20");
});

test("an action's body that cannot be decoded is the caller's fault", async ({}, info) => {
  // Its own server, since Next.js logs each as an error.
  const product = await startProduct("start", { DATA_DIR: info.outputPath("data") });
  const statuses = [];
  for (const body of ["[", '["$zz"', "", "7"])
    statuses.push((await callAction(product.url, "signInAction", { body })).status);
  await product.stop();
  expect(statuses).toEqual([400, 400, 400, 400]);
});

test("a caller who leaves in the middle of a body is no error", async ({ demo }) => {
  const before = demo.output();
  const headers = { Authorization: `Bearer ${demo.demoToken("employee")}`, "Content-Length": 1000 };
  const call = request(`${demo.url}/api/v1/requests`, { method: "POST", headers }).on(
    "error",
    () => undefined,
  );
  call.write("{");
  await submitByApi(demo, "employee", "20");
  call.destroy();
  await submitByApi(demo, "employee", "20");
  expect(demo.output().slice(before.length)).not.toContain('"level":50');
});
