import { connectFeatures } from "@/lib/compose";
import { checkServer } from "@/lib/platform/database/check-server";
import { migrate } from "@/lib/platform/database/migrate";
import { closeDatabase, type DatabaseAddress, openDatabase } from "@/lib/platform/database/open-database";
import { timeLimits } from "@/lib/platform/database/time-limits";
import { migrateWithBackup } from "./migrate-with-backup";
import type { Settings } from "./settings";

const SERVER_CONNECTIONS = 12;

type Place = Pick<Settings, "databaseUrl" | "databaseTimeout" | "dataDir">;

async function findDatabase(
  { databaseUrl, databaseTimeout, dataDir }: Place,
  serving: boolean,
): Promise<DatabaseAddress & { stop?(): Promise<void> }> {
  if (!databaseUrl) {
    const { startEmbeddedDatabase } = await import("@/lib/platform/database/embedded");
    return startEmbeddedDatabase(dataDir, { withUpkeep: serving });
  }
  const limits = databaseTimeout ? timeLimits(databaseTimeout) : undefined;
  const server = await checkServer(databaseUrl, limits?.connection);
  return { ...server, limits, connections: serving ? SERVER_CONNECTIONS : 1 };
}

/** Opens the server or the embedded database as it is. Resolves to a way to close it. */
export async function connectDatabase(place: Place, { serving = false } = {}): Promise<() => Promise<void>> {
  const address = await findDatabase(place, serving);
  openDatabase(address);
  connectFeatures();
  return async () => {
    await closeDatabase();
    await address.stop?.();
  };
}

/** Opens the database and brings its tables up to date. Resolves to a way to close it. */
export async function startDatabase(
  settings: Place & Pick<Settings, "secret">,
  migrations: string,
): Promise<() => Promise<void>> {
  const close = await connectDatabase(settings, { serving: true });
  const migrated = settings.databaseUrl ? migrate(migrations) : migrateWithBackup(settings, migrations);
  await migrated.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return close;
}
