import assert from "node:assert/strict";
import { peakMbDuring } from "../support/memory";
import { apiClient } from "./http-clients";
import { largeRequests } from "./loop";
import { count, median, seconds, throughput } from "./measure";

const PARTS = 10;

/** Peak memory in the last tenth of a long run, against that in the second, once the server is warm. */
export async function measureEndurance(site, cycles) {
  const client = apiClient(site);
  const cycle = async (input) =>
    assert.equal(
      (await client.approve("manager", await client.submit("employee", input))).status,
      "approved",
    );
  const [peaks, rates] = [[], []];
  for (let part = 0; part < PARTS; part++) {
    peaks.push(
      await peakMbDuring(site.product.pid(), async () =>
        rates.push((await throughput(largeRequests(cycles / PARTS), cycle)).rate),
      ),
    );
  }
  const work = `${count(cycles)} cycles through the API, ${site.database}`;
  const [ours, baseline] = [peaks.at(-1), peaks[1]];
  return [
    {
      work,
      unit: "peak MB",
      ours,
      spread: [Math.min(...peaks), Math.max(...peaks)],
      baseline,
      ratio: ours / baseline,
      against: "its second tenth",
    },
    { work, unit: "a second", ours: median(rates), spread: [Math.min(...rates), Math.max(...rates)] },
  ];
}

export async function measureWarmStart({ product, database }) {
  const times = [];
  for (let start = 0; start < 3; start++) {
    await product.stop();
    times.push(await seconds(() => product.start().then(() => fetch(`${product.url}/sign-in`))));
  }
  return [{ work: `Warm start to the first page, ${database}`, unit: "seconds", ours: median(times) }];
}
