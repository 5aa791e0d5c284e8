import type { RequestListener } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import next from "next";
import { configureReceiptWorker, stopReceiptWorkers } from "@/lib/intake/receipts/client";
import { offerCopies } from "@/lib/ops/backups/live-copy";
import { setupToken } from "@/lib/ops/company/set-up-company";
import { isSetUp } from "@/lib/org/company/load-directory";
import { requireCompanySecret } from "@/lib/org/company/require-secret";
import { setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { oneServerAtATime } from "@/lib/platform/database/locks";
import { untilDatabaseIsQuiet } from "@/lib/platform/database/open-database";
import { log } from "@/lib/platform/log";
import { startJobs } from "@/lib/platform/services/jobs";
import { listenForChanges } from "@/lib/platform/services/live";
import { startCollectingMetrics } from "@/lib/platform/services/metrics";

import { prepareDataDir, storedSecret } from "./data-dir";
import { JOBS, MAILBOX_JOB } from "./jobs";
import { listen } from "./listen";
import { logConsole } from "./log-console";
import { withApi } from "./serve-api";
import { withAssets } from "./serve-assets";
import type { Settings } from "./settings";
import { startDatabase } from "./start-database";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

async function requireRightCompany(demo: boolean): Promise<void> {
  const company = await db().company.findFirst();
  if (!company || company.isDemo === demo) return;
  throw new Error(
    demo
      ? "This database holds a real company, so the demo will not open it. Use another DATA_DIR or DATABASE_URL."
      : "This database holds the demo company, which anyone can sign in to. Use another DATA_DIR or DATABASE_URL.",
  );
}

/** Starts the product, and stops it cleanly on a signal. */
export async function serve(settings: Settings, { dev = false, newSecret = false }): Promise<void> {
  const { appUrl, dataDir, demo } = settings;
  let open = (_handler: RequestListener): void => undefined;
  log.level = settings.logLevel;
  // On a large machine V8 lets the heap grow fourfold between collections, which nearly doubles our memory.
  setFlagsFromString("--heap-growing-percent=30");
  // Optimising Prisma's WebAssembly takes 70 MB for good, and Prisma keeps its plans. The embedded database does need it.
  if (settings.databaseUrl) setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
  const stopListening = await listen(
    settings,
    dev,
    new Promise((resolve) => {
      open = resolve;
    }),
  );

  prepareDataDir(dataDir);
  setConfig({ ...settings, secret: settings.secret ?? storedSecret(dataDir) });
  const stopDatabase = await startDatabase(settings, join(ROOT, "prisma", "migrations"));
  await requireRightCompany(demo);
  if (!demo) await requireCompanySecret({ replace: newSecret });
  const stopCopies = settings.databaseUrl ? undefined : await offerCopies(dataDir);
  configureReceiptWorker({ modulePath: join(ROOT, "dist", "receipt-worker.js") });
  const stopJobs = await oneServerAtATime(async () => {
    const stop = await startJobs(settings.mailbox ? [...JOBS, MAILBOX_JOB] : JOBS);
    // Loaded only here, since it brings a PDF library that a real company's server has no use for.
    if (demo) await (await import("@/prisma/demo/prepare-demo")).prepareDemo(dataDir);
    return stop;
  });
  if (settings.metricsToken) startCollectingMetrics();

  const app = next({
    dev,
    dir: ROOT,
    webpack: true,
    quiet: true,
    hostname: settings.host,
    port: settings.port,
  });
  await app.prepare();
  const stopping = new AbortController();
  const listening = listenForChanges(stopping.signal);
  const needsSetup = !(await isSetUp());
  open(withApi(dev ? app.getRequestHandler() : withAssets(ROOT, app.getRequestHandler())));

  async function stop(): Promise<void> {
    if (stopping.signal.aborted) return;
    stopping.abort();
    await stopListening();
    await Promise.all([listening, stopJobs()]);
    await stopCopies?.();
    await untilDatabaseIsQuiet();
    await stopDatabase();
    await stopReceiptWorkers();
    process.exit(0);
  }
  process.on("SIGINT", stop).on("SIGTERM", stop);
  // Windows never sends SIGTERM. These are Ctrl+Break and the closing of the window.
  if (process.platform === "win32") process.on("SIGBREAK", stop).on("SIGHUP", stop);

  console.log(`Countersign${demo ? "'s demo" : ""} is running at ${appUrl}`);
  if (needsSetup) {
    console.log(
      `Create the first admin with this one-time link:\n\n  ${appUrl}/setup?token=${setupToken()}\n`,
    );
  }
  // Last, because a start that fails says why in plain words.
  if (!dev) logConsole();
}
