// Runs inside a checkout of release 0.1.0, so these imports are that release's. It does what `countersign demo`
// did, short of serving pages, and then stops with work left in its queue.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GET } from "@/app/api/v1/[...path]/route";
import { prepareDataDir, storedSecret } from "@/bin/data-dir";
import { JOBS } from "@/bin/jobs";
import { readSettings } from "@/bin/settings";
import { startDatabase } from "@/bin/start-database";
import { setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { startJobs } from "@/lib/platform/jobs";
import { configureReceiptWorker, stopReceiptWorkers } from "@/lib/receipts/reader/client";
import { uploadReceipt } from "@/lib/receipts/upload-receipt";
import { submitRequest } from "@/lib/requests/submit-request";
import { prepareDemo } from "@/prisma/demo/prepare-demo";
import { printReceipt } from "@/prisma/demo/print-receipt";
import { demoPerson } from "@/prisma/demo/seed-company";

const settings = readSettings(process.env, true);
const { dataDir } = settings;
prepareDataDir(dataDir);
setConfig({ ...settings, secret: storedSecret(dataDir) });
const stopDatabase = await startDatabase(settings, resolve("prisma/migrations"));
configureReceiptWorker({ modulePath: resolve("dist/receipt-worker.js") });
const stopJobs = await startJobs(JOBS);
await prepareDemo(dataDir);
while ((await db().receipt.count({ where: { readingStatus: "pending" } })) > 0) await sleep(200);
await stopJobs();

const employee = await demoPerson("employee");
const date = new Date().toISOString().slice(0, 10);
const file = await printReceipt("Harbour Hotel", "Lodging", date, { amount: "1500.00", currency: "USD" });
const unread = await uploadReceipt(employee, { file });
const paused = await submitRequest(employee, {
  title: "Across the upgrade",
  lines: [{ amount: "1500.00", date, merchant: "Harbour Hotel", category: "Lodging" }],
});

const tokens = JSON.parse(readFileSync(join(dataDir, "demo-tokens.json"), "utf8"));
async function download(address) {
  const url = new URL(address, settings.appUrl);
  const request = new Request(url, { headers: { Authorization: `Bearer ${tokens["finance@example.com"]}` } });
  const response = await GET(request, { params: { path: url.pathname.split("/").slice(1) } });
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}
const [payout] = JSON.parse(await download("/payouts")).items;
const files = {};
for (const path of ["/journal/batches/1/file.csv", `/payouts/${payout.id}/file`])
  files[path] = String(await download(path));
const { fingerprint } = JSON.parse(await download("/audit/key"));
const [bundle, notes] = process.argv.slice(2);
writeFileSync(bundle, await download("/audit/bundle?from=2000-01-01&to=2100-01-01"));
writeFileSync(notes, JSON.stringify({ tokens, paused, unread, files, fingerprint }));

await stopDatabase();
await stopReceiptWorkers();
process.exit(0);
