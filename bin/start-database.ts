import { sql } from "@/lib/platform/database/database";
import { migrate } from "@/lib/platform/database/migrate";
import { closeDatabase, openDatabase } from "@/lib/platform/database/open-database";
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

/** Opens the server or the embedded database, and brings its tables up to date. Resolves to a way to close it. */
export async function startDatabase(
  { databaseUrl, dataDir }: Pick<Settings, "databaseUrl" | "dataDir">,
  migrations: string,
): Promise<() => Promise<void>> {
  const address = databaseUrl
    ? { url: databaseUrl, connections: SERVER_CONNECTIONS, stop: async () => undefined }
    : await (await import("@/lib/platform/database/embedded")).startEmbeddedDatabase(dataDir);
  openDatabase(address);
  await checkServer();
  await migrate(migrations);
  return async () => {
    await closeDatabase();
    await address.stop();
  };
}
