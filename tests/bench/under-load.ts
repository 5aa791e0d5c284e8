import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { photographed } from "../receipts/reader/make-files";
import { largeRequests } from "./loop";
import { p95, seconds } from "./measure";
import { exportAll } from "./month-end";

const SAMPLES = 200;
const STREAMS = 1000;
const RECEIPT = `CORNER SHOP\n03/14/2026\n${"Coffee | 4.00\n".repeat(25)}Total | 100.00`;

/** Each keeps the server busy until its signal aborts. `started` resolves once it is under way. */
const LOADS = {
  async "1,000 open event streams"({ url, credentials }, signal, started) {
    const cookies = Object.values(credentials).map(({ cookie }) => cookie);
    for (let index = 0; index < STREAMS; index++) {
      const stream = get(`${url}/api/live`, {
        agent: false,
        headers: { Cookie: cookies[index % cookies.length] },
      }).on("error", () => undefined);
      (await once(stream, "response"))[0].on("error", () => undefined).resume();
      started.streams.push(stream);
    }
    started.now();
    await once(signal, "abort");
    for (const stream of started.streams) stream.destroy();
  },
  async "receipts being read"({ call }, signal, started) {
    const form = new FormData();
    form.set("file", new Blob([await (await photographed(RECEIPT, 2)).jpeg().toBuffer()]));
    const upload = () => call("staff1", "POST", "/receipts", form);
    // One is always queued behind the one that is being read.
    for (let next = await upload(); !signal.aborted; started.now()) {
      const { id } = next;
      next = await upload();
      while ((await call("staff1", "GET", `/receipts/${id}`)).reading.status === "pending") await sleep(250);
    }
    await sleep(3000);
  },
  async "an export running"(site, signal, started) {
    started.now();
    while (!signal.aborted) {
      await exportAll(site, "csv", signal).catch((error) => signal.aborted || Promise.reject(error));
    }
  },
};

async function decideP95({ call }, during = async (measure) => measure()) {
  const requests = [];
  for (const input of largeRequests(SAMPLES))
    requests.push(await call("employee", "POST", "/requests", input));
  const times = [];
  await during(async () => {
    for (const { id, version } of requests) {
      times.push(
        1000 *
          (await seconds(() =>
            call("manager", "POST", `/requests/${id}/decisions`, { type: "approve", version }),
          )),
      );
      await sleep(10);
    }
  });
  return p95(times);
}

export async function measureUnderLoad(site) {
  const rows = [];
  for (const [name, load] of Object.entries(LOADS)) {
    const baseline = await decideP95(site);
    const ours = await decideP95(site, async (measure) => {
      const stopping = new AbortController();
      let running;
      await new Promise((now, fail) => {
        running = load(site, stopping.signal, { now, streams: [] }).catch(fail);
      });
      await measure();
      stopping.abort();
      await running;
    });
    rows.push({
      work: `Decide, with ${name}`,
      unit: "ms, p95",
      ours,
      baseline,
      ratio: ours / baseline,
      against: "itself when idle",
    });
  }
  return rows;
}
