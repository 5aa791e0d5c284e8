import { personBySession, personByToken } from "@/lib/auth/identify";
import type { Person } from "@/lib/company/directory";
import { Problem } from "@/lib/platform/problem";

/** A token may do anything that its owner may. A session cookie, which any site can send, may only read. */
export async function identifyCaller(headers: Headers, reads: boolean): Promise<Person> {
  const [, token] = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "") ?? [];
  const person = token ? await personByToken(token) : reads ? await personBySession(headers) : null;
  if (!person)
    throw new Problem("unauthenticated", "Sign in, or send a valid token as `Authorization: Bearer TOKEN`.");
  return person;
}
