import type { Person } from "@/lib/company/directory";
import { directoryAt, loadDirectory } from "@/lib/company/load-directory";
import { config } from "@/lib/platform/config";
import { sql } from "@/lib/platform/database/database";
import { limitPerMinute } from "@/lib/platform/rate-limit";
import { sha256 } from "@/lib/platform/secrets";
import { auth } from "./auth";

/** The active person whose session cookie this is. */
export async function personBySession(headers: Headers): Promise<Person | null> {
  const session = await auth().api.getSession({ headers });
  const person = session && (await loadDirectory()).people.get(session.user.id);
  return person?.active ? person : null;
}

/** The active person whose API token this is. Counts the call against the token's rate. */
export async function personByToken(token: string): Promise<Person | null> {
  const [found] = await sql<{ id: string; personId: string; version: string }>(
    `SELECT id, "personId", (SELECT "directoryVersion" FROM company) AS version FROM api_token WHERE "tokenHash" = $1`,
    [sha256(token)],
  );
  if (!found) return null;
  const most = config().apiCallsPerMinute;
  await limitPerMinute(`token:${found.id}`, most, `A token may make ${most} calls a minute.`);
  const person = (await directoryAt(found.version)).people.get(found.personId);
  return person?.active ? person : null;
}
