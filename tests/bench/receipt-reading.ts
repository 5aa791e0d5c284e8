import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { WorkerQueue } from "@/lib/intake/receipts/worker-queue";
import { checkOutRelease } from "./check-out-release";
import { labelledReceipts } from "./receipt-labels";

const root = join(import.meta.dirname, "../..");
const TICKS_PER_SECOND = 100;

/** Only Linux offers another process's memory and processor time. */
function procFile(pid: number | undefined, name: string): string {
  return existsSync(`/proc/${pid}/${name}`) ? readFileSync(`/proc/${pid}/${name}`, "utf8") : "";
}

function processorSecondsOf(pid: number | undefined): number {
  const [user = 0, system = 0] =
    procFile(pid, "stat").split(") ").at(-1)?.split(" ").slice(11, 13).map(Number) ?? [];
  return (user + system) / TICKS_PER_SECOND;
}

/** Bundled as for a release, so that neither reader waits for TypeScript. */
async function openReader(source: string, outdir: string) {
  await build({
    entryPoints: [join(source, "bin/receipt-worker.ts")],
    ...{ bundle: true, splitting: true, format: "esm", platform: "node", packages: "external" },
    ...{ outdir, outExtension: { ".js": ".mjs" }, alias: { "next-intl": "use-intl/core" } },
  });
  const queue = new WorkerQueue({ timeoutMs: 120_000 });
  const [counts, seconds, processorSeconds] = [{}, [], []];

  async function read({ bytes, hints, fields, judge }) {
    const [start, used] = [performance.now(), processorSecondsOf(queue.pid)];
    const reply = await queue.run(
      { kind: "read", bytes, hints },
      { modulePath: join(outdir, "receipt-worker.mjs") },
    );
    if (!reply.ok) throw new Error(`A receipt was not read: ${JSON.stringify(reply)}`);
    seconds.push((performance.now() - start) / 1000);
    processorSeconds.push(processorSecondsOf(queue.pid) - used);
    for (const field of fields) {
      counts[field] ??= { right: 0, wrong: 0, blank: 0 };
      counts[field][judge(field, reply.value[field] ?? null)] += 1;
    }
  }

  // The first receipt also pays for starting the process and loading the models.
  const summarize = ([first, ...rest]: number[]) => ({
    first,
    median: rest.toSorted((a, b) => a - b)[rest.length >> 1],
    mean: rest.reduce((sum, value) => sum + value, 0) / rest.length,
  });
  const result = () => ({
    counts,
    seconds: summarize(seconds),
    processorSeconds: summarize(processorSeconds),
    peakMemoryMb: Math.round(Number(/VmHWM:\s*(\d+)/.exec(procFile(queue.pid, "status"))?.[1]) / 1024),
  });
  return { read, result, stop: () => queue.stop() };
}

/** Today's reader and that of 0.1.0 read each receipt by turns, so that a busy machine slows both alike. */
export async function measureReceiptReading(set: "photos" | "scans") {
  const receipts = labelledReceipts(set);
  if (receipts.length === 0) return null;
  const cleanUps = [];
  try {
    const release = checkOutRelease((cleanUp) => cleanUps.push(cleanUp));
    const readers = [
      await openReader(root, join(release, "our-reader")),
      await openReader(release, join(release, "released-reader")),
    ];
    cleanUps.unshift(...readers.map(({ stop }) => stop));
    for (const [index, receipt] of receipts.entries()) {
      for (const reader of index % 2 === 0 ? readers : readers.toReversed()) await reader.read(receipt);
    }
    const [ours, released] = readers.map((reader) => reader.result());
    return { receipts: receipts.length, ours, released };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
