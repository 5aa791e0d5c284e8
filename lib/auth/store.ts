import type { CallingToken } from "@/lib/org/company/caller";

import { SELECT_VERSION } from "@/lib/org/company/store";
import { lookUp, sql } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import { countCall } from "@/lib/platform/services/rate-limit";

export const attemptKey = (email: string, source: string): string => `password:${email}:${source}`;

export async function forgetAttempts(email: string): Promise<void> {
  await sql("DELETE FROM rate_limit WHERE starts_with(key, $1)", [attemptKey(email, "")]);
}

export interface Owner {
  personId: string;
  /** The version of the directory to look them up in. */
  version: string;
}

export function selectSessionOwner(id: string): Promise<Owner[]> {
  return lookUp(
    `SELECT "userId" AS "personId", (${SELECT_VERSION}) FROM session WHERE id = $1 AND "expiresAt" > now()`,
    [id],
  );
}

interface CountedToken extends Owner, CallingToken {
  count: number;
  expired: boolean | null;
}

/** Finds an API token's owner, and counts this call against the token's rate limit. */
export function countTokenCall(token: string): Promise<CountedToken[]> {
  return lookUp(
    `WITH token AS (
         SELECT id, name, assistant, "personId", scopes::text[], "expiresAt" <= now() AS expired
         FROM api_token WHERE "tokenHash" = $1),
       counted AS (${countCall("SELECT 'token:' || id FROM token")})
     SELECT token.*, count, (${SELECT_VERSION}) FROM token, counted`,
    [sha256(token)],
  );
}

/** Deletes one of a person's API tokens, or all of them if no id is given. */
export function deleteTokens(personId: string, id: string | undefined): Promise<{ name: string }[]> {
  return sql(`DELETE FROM api_token WHERE "personId" = $1 AND id = coalesce($2, id) RETURNING name`, [
    personId,
    id,
  ]);
}
