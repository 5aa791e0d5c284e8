import { t } from "@/lib/language";
import type { Caller, CallingToken } from "@/lib/org/company/caller";
import type { Person } from "@/lib/org/company/directory";
import { directoryAt } from "@/lib/org/company/load-directory";
import { config } from "@/lib/platform/config";
import { Problem } from "@/lib/platform/problem";
import { processWide } from "@/lib/platform/process-wide";
import { sha256 } from "@/lib/platform/secrets";
import type { TokenScope } from "@/prisma/generated/enums";
import { auth } from "./auth";
import { countTokenCall, type Owner, selectSessionOwner } from "./store";

const RECHECK_MS = 10 * 60_000;
const MAX_REMEMBERED = 20_000;

/** Which session a cookie names. Every call still asks the database whether the session is valid. */
const sessionIds = processWide("session ids", () => new Map<string, { id: string; until: number }>());

async function activePerson(found: Owner | undefined): Promise<Person | null> {
  const person = found && (await directoryAt(found.version)).people.get(found.personId);
  return person?.active ? person : null;
}

/** better-auth checks the cookie's signature and prolongs the session, which need not happen on every call. */
async function sessionIdOf(headers: Headers): Promise<string | undefined> {
  const cookies = sha256(headers.get("Cookie") ?? "");
  const known = sessionIds.get(cookies);
  if (known && known.until > Date.now()) return known.id;
  const id = (await auth().api.getSession({ headers }))?.session.id;
  if (sessionIds.size >= MAX_REMEMBERED) sessionIds.clear();
  if (id) sessionIds.set(cookies, { id, until: Date.now() + RECHECK_MS });
  return id;
}

/** The active person whose session cookie this is. */
export async function personBySession(headers: Headers): Promise<Person | null> {
  const id = await sessionIdOf(headers);
  if (!id) return null;
  const [found] = await selectSessionOwner(id);
  return activePerson(found);
}

/** Refuses a token that has none of these scopes. */
export function requireScope(token: CallingToken, scopes: TokenScope[]): void {
  const [scope] = scopes;
  if (scope && !scopes.some((one) => token.scopes.includes(one)))
    throw new Problem("forbidden", t("This call needs a token with the scope “{scope}”.", { scope }));
}

/** The active person whose API token this is, if it has one of the scopes. Counts the call against its rate. */
export async function personByToken(token: string, ...anyOf: TokenScope[]): Promise<Required<Caller> | null> {
  const [found] = await countTokenCall(token);
  const most = config().apiCallsPerMinute;
  if (found && found.count > most)
    throw new Problem("too_fast", t("A token may make {most} calls a minute.", { most }));
  if (found?.expired)
    throw new Problem("unauthenticated", t("This token has expired. Make a new one at Account."));
  const person = await activePerson(found);
  if (!person || !found) return null;
  const { id, name, scopes, assistant } = found;
  const caller = { ...person, token: { id, name, scopes, assistant } };
  requireScope(caller.token, anyOf);
  return caller;
}
