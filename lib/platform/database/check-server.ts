import pg from "pg";
import { log } from "../log";
import { explainConnectionFailure, readServerUrl } from "./server-url";

const OLDEST_POSTGRES = 15;

interface Server {
  major: number;
  encoding: string;
  /** Where this user's new tables go. */
  usualSchema: string | null;
  /** Where Countersign's tables already are. */
  usedSchema: string | null;
}

const SERVER = `SELECT current_setting('server_version_num')::int / 10000 AS major,
  current_setting('server_encoding') AS encoding, current_schema() AS "usualSchema",
  (SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
   WHERE relname IN ('_prisma_migrations', 'company', 'request_line', 'card')
   GROUP BY nspname HAVING count(*) = 4 ORDER BY nspname <> 'public' LIMIT 1) AS "usedSchema"`;

/**
 * A pooler in transaction mode gives two clients the same session, or one client several. The order of turns shows
 * that whether it hands out the session last used or each in turn, and leaves nothing behind in them.
 */
async function sharesSessions(first: pg.Client, second: pg.Client): Promise<boolean> {
  const users = new Map<number, pg.Client>();
  for (const client of [first, second, first, first, second, second]) {
    const { pid } = (await client.query("SELECT pg_backend_pid() AS pid")).rows[0];
    if ((users.get(pid) ?? client) !== client) return true;
    users.set(pid, client);
  }
  return users.size > 2;
}

async function inspect(url: string, waitMs: number): Promise<Server & { pooled: boolean }> {
  const open = (): pg.Client =>
    new pg.Client({ connectionString: url, connectionTimeoutMillis: waitMs, query_timeout: waitMs }).on(
      "error",
      () => undefined,
    );
  const [first, second] = [open(), open()];
  try {
    await Promise.all([first.connect(), second.connect()]);
    return { ...(await first.query(SERVER)).rows[0], pooled: await sharesSessions(first, second) };
  } finally {
    for (const client of [first, second]) void client.end();
  }
}

function chooseSchema(asked: string | undefined, { usualSchema, usedSchema }: Server): string {
  const wanted = asked ?? usualSchema ?? "public";
  if (!usedSchema || usedSchema === wanted) return wanted;
  // 0.1.0 kept its tables in public, whatever the address asked for.
  if (usedSchema === "public") {
    log.warn(`Countersign's tables are in the schema public, so it uses that and not ${wanted}`);
    return usedSchema;
  }
  throw new Error(
    `This database already holds Countersign in the schema ${usedSchema}, and two would share one job queue. Set schema=${usedSchema} in DATABASE_URL, or use another database.`,
  );
}

/** Refuses a server that Countersign cannot run on, before anything is changed there. */
export async function checkServer(
  databaseUrl: string,
  waitMs = 20_000,
): Promise<{ url: string; schema: string }> {
  const { url, schema } = readServerUrl(databaseUrl);
  const server = await inspect(url, waitMs).catch((error: NodeJS.ErrnoException) => {
    throw new Error(explainConnectionFailure(error));
  });
  if (server.pooled) {
    throw new Error(
      "DATABASE_URL leads to a pooler in transaction mode, which would lose Countersign's live updates, locks and prepared statements. Use the database's direct address, or a pooler in session mode: port 5432 instead of 6543 on Supabase, the host without -pooler on Neon, pool_mode = session in PgBouncer.",
    );
  }
  if (server.major < OLDEST_POSTGRES) {
    throw new Error(`DATABASE_URL is PostgreSQL ${server.major}, and ${OLDEST_POSTGRES} or newer is needed.`);
  }
  if (!["UTF8", "SQL_ASCII"].includes(server.encoding)) {
    throw new Error(`The database's encoding is ${server.encoding}. Create it with UTF8.`);
  }
  return { url, schema: chooseSchema(schema, server) };
}
