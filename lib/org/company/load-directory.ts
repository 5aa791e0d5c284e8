import { t } from "@/lib/language";
import { currencyOf } from "@/lib/money/currencies";
import { db, openTransaction } from "@/lib/platform/database/database";
import { LOCKS, lockKey } from "@/lib/platform/database/locks";
import { Problem } from "@/lib/platform/problem";
import { processWide } from "@/lib/platform/process-wide";
import type { Directory } from "./directory";
import { staffAfter, staffOf } from "./staff";
import { selectDirectory, selectDirectoryVersion } from "./store";

interface Cache {
  latest?: Directory;
  /** What this server's last change made. Its version is seen in the database only if that change has committed. */
  made?: Directory;
  reads: Map<string, Promise<Directory>>;
}

const cache = processWide<Cache>("directory", () => ({ reads: new Map() }));

/** One statement, so that all its parts come from the same moment. Of people, it reads only those who have changed. */
export async function readDirectory(known?: Directory, changed?: string[]): Promise<Directory> {
  const [row] = await selectDirectory({ version: known?.version, changedIds: changed });
  if (!row) throw new Problem("unauthenticated", t("Countersign is not set up yet."));
  const { company, people, changedIds, ...lists } = row;
  return {
    ...lists,
    version: company.directoryVersion,
    name: company.name,
    currency: currencyOf(company.currency),
    timeZone: company.timeZone,
    fetchEcbRates: company.fetchEcbRates,
    requireSignOn: company.requireSignOn,
    firstPolicy: company.firstPolicy,
    isDemo: company.isDemo,
    smallCompany: company.smallCompany,
    ...(known && changedIds ? staffAfter(known, changedIds, people) : staffOf(people)),
  };
}

/** The directory as of a version just read from the database, or newer. */
export async function directoryAt(version: string | undefined): Promise<Directory> {
  if (cache.made && cache.made.version === version) cache.latest = cache.made;
  if (cache.latest && cache.latest.version === version) return cache.latest;
  // Calls share one read. A transaction joins none from outside, which might be waiting for its connection.
  const key = `${version} ${Boolean(openTransaction.getStore())}`;
  const shared = await cache.reads.get(key)?.catch(() => undefined);
  if (shared) return shared;
  const read = readDirectory(cache.latest).finally(() => cache.reads.delete(key));
  cache.reads.set(key, read);
  cache.latest = await read;
  return cache.latest;
}

/** Spares this server from reading again what a change is about to commit. */
export function expectDirectory(made: Directory): void {
  cache.made = made;
}

export async function loadDirectory(): Promise<Directory> {
  const [company] = await selectDirectoryVersion();
  return directoryAt(company?.version);
}

/** Keeps the directory from changing until the transaction ends. Commands share this lock, and a change takes it alone. */
export async function lockDirectory(): Promise<Directory> {
  // Two statements, so that the second sees what was committed while the first waited.
  const [, directory] = await Promise.all([lockKey(LOCKS.directory, "shared"), loadDirectory()]);
  return directory;
}

export async function isSetUp(): Promise<boolean> {
  return (await db().company.count()) > 0;
}
