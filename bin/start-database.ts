import { connectFeatures } from "@/lib/compose";
import { sql } from "@/lib/platform/database/database";
import { migrate } from "@/lib/platform/database/migrate";
import { closeDatabase, openDatabase } from "@/lib/platform/database/open-database";
import { migrateWithBackup } from "./migrate-with-backup";
import type { Settings } from "./settings";

const OLDEST_POSTGRES = 15;
const SERVER_CONNECTIONS = 12;

async function checkServer(): Promise<void> {
  const [server] = await sql<{ major: number; encoding: string }>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  ).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`The database at DATABASE_URL cannot be reached (${error.message || error.code}).`);
  });
  if (!server || server.major < OLDEST_POSTGRES) {
    throw new Error(
      `DATABASE_URL is PostgreSQL ${server?.major}, and ${OLDEST_POSTGRES} or newer is needed.`,
    );
  }
  if (!["UTF8", "SQL_ASCII"].includes(server.encoding)) {
    throw new Error(`The database's encoding is ${server.encoding}. Create it with UTF8.`);
  }
}

type Place = Pick<Settings, "databaseUrl" | "dataDir">;

/** Opens the server or the embedded database as it is. Resolves to a way to close it. */
export async function connectDatabase(
  { databaseUrl, dataDir }: Place,
  { serving = false } = {},
): Promise<() => Promise<void>> {
  const address = databaseUrl
    ? { url: databaseUrl, connections: serving ? SERVER_CONNECTIONS : 1, stop: async () => undefined }
    : await (await import("@/lib/platform/database/embedded")).startEmbeddedDatabase(dataDir, {
        withUpkeep: serving,
      });
  openDatabase(address);
  connectFeatures();
  async function close(): Promise<void> {
    await closeDatabase();
    await address.stop();
  }
  await checkServer().catch(closeAndThrow(close));
  return close;
}

function closeAndThrow(close: () => Promise<void>): (error: unknown) => Promise<never> {
  return async (error) => {
    await close();
    throw error;
  };
}

/** Opens the database and brings its tables up to date. Resolves to a way to close it. */
export async function startDatabase(
  settings: Place & Pick<Settings, "secret">,
  migrations: string,
): Promise<() => Promise<void>> {
  const close = await connectDatabase(settings, { serving: true });
  const migrated = settings.databaseUrl ? migrate(migrations) : migrateWithBackup(settings, migrations);
  await migrated.catch(closeAndThrow(close));
  return close;
}
