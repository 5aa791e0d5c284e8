import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  configureReceiptWorker,
  readReceipt,
  receiptWorkerIds,
  stopReceiptWorkers,
} from "@/lib/intake/receipts/client";

const root = join(import.meta.dirname, "../..");
const folder = join(root, "../shared/data/receipts");
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** The labels keep the date as printed. This shares no code with the reader, whose faults it must not repeat. */
export function labelledDate(label: string): string {
  const parts = label.toLowerCase().match(/\d+|[a-z]+/g) ?? [];
  const compact = /^(20[012]\d)([01]\d)(\d\d)$/.exec(label) ?? /^(\d\d)(\d\d)(\d{4})$/.exec(label);
  let [day = "", month = "", year = ""] = compact ? compact.slice(1) : parts;
  if (day.length === 4) [day, year] = [year, day];
  if (/[a-z]/.test(day) || Number(month) > 12) [day, month] = [month, day];
  if (/[a-z]/.test(month)) month = String(MONTHS.indexOf(month.slice(0, 3)) + 1);
  return `${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

const bare = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** The kernel's high-water mark, which only Linux offers for another process. */
function peakMemoryMbOf(pid: number | undefined): number {
  const path = `/proc/${pid}/status`;
  const status = existsSync(path) ? readFileSync(path, "utf8") : "";
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024);
}

/** The held-out half is the second, fourth and so on by file name. The rules were written on the rest. */
export async function measureReceiptReading(half: "held-out" | "development" = "held-out") {
  if (!existsSync(folder)) return null;
  const names = readdirSync(folder)
    .filter((name) => name.endsWith(".jpg"))
    .sort()
    .filter((_, position) => position % 2 === (half === "held-out" ? 1 : 0));
  configureReceiptWorker({ modulePath: join(root, "bin/receipt-worker.ts"), execArgv: ["--import", "tsx"] });

  const counts = { totalRight: 0, totalWrong: 0, dateRight: 0, dateWrong: 0, merchantRight: 0 };
  const seconds: number[] = [];
  try {
    for (const name of names) {
      const label = JSON.parse(readFileSync(join(folder, name.replace(".jpg", ".json")), "utf8"));
      const bytes = readFileSync(join(folder, name));
      const start = performance.now();
      // As an employee in the receipts' country would have read them, soon after the last was printed.
      const { total, date, merchant } = await readReceipt(bytes, { dateOrder: "dmy", today: "2019-12-31" });
      seconds.push((performance.now() - start) / 1000);

      const labelledTotal = Number(label.total.replace(/[^\d.]/g, ""));
      if (total !== null) counts[Number(total) === labelledTotal ? "totalRight" : "totalWrong"] += 1;
      if (date !== null) counts[date === labelledDate(label.date) ? "dateRight" : "dateWrong"] += 1;
      if (merchant !== null && bare(merchant) === bare(label.company)) counts.merchantRight += 1;
    }
    seconds.sort((a, b) => a - b);
    return {
      receipts: names.length,
      ...counts,
      medianSeconds: seconds[seconds.length >> 1] ?? 0,
      slowestSeconds: seconds.at(-1) ?? 0,
      peakMemoryMb: peakMemoryMbOf(receiptWorkerIds().read),
    };
  } finally {
    await stopReceiptWorkers();
  }
}
