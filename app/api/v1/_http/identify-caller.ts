import { personBySession, personByToken } from "@/lib/auth/identify";
import { t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { adoptLanguage } from "@/lib/platform/call-locale";
import { Problem } from "@/lib/platform/problem";
import type { Route } from "../_operations/operation";
import { changesNothing, scopesOf } from "../_operations/operation";

/**
 * Any site can make a browser send its session cookie, so the cookie may only read. Uploads are too large
 * for a server action, and take the cookie along with a header that no other site can set.
 */
function takesSession(headers: Headers, operation: Route): boolean {
  return changesNothing(operation) || (operation.form !== undefined && headers.has("X-Countersign-Upload"));
}

export function bearerTokenIn(headers: Headers): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
}

/** A token may do what its owner may, within its scopes. */
export async function identifyCaller(headers: Headers, operation: Route): Promise<Caller> {
  const token = bearerTokenIn(headers);
  const person = token
    ? await personByToken(token, ...scopesOf(operation))
    : takesSession(headers, operation)
      ? await personBySession(headers)
      : null;
  if (!person)
    throw new Problem(
      "unauthenticated",
      // A screen whose session has ended shows this too, so only a program is told about tokens.
      token ? t("Sign in, or send a valid token as `Authorization: Bearer TOKEN`.") : t("Sign in first."),
    );
  if (!token) adoptLanguage(person.language);
  return person;
}
