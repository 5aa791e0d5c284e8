import { SELECT_VERSION } from "@/lib/org/company/store";
import { lookUp, sql } from "@/lib/platform/database/database";
import { countCall } from "@/lib/platform/rate-limit";
import { sha256 } from "@/lib/platform/secrets";

export const prefixOf = (email: string): string => `password:${email}:`;

export async function forgetAttempts(email: string): Promise<void> {
  await sql("DELETE FROM rate_limit WHERE starts_with(key, $1)", [prefixOf(email)]);
}

export interface Found {
  personId: string;
  version: string;
}

export function selectSession(id: string): Promise<Found[]> {
  return lookUp(
    `SELECT "userId" AS "personId", (${SELECT_VERSION}) FROM session WHERE id = $1 AND "expiresAt" > now()`,
    [id],
  );
}

export function countTokenCall(
  token: string,
): Promise<(Found & { count: number; scopes: string[]; expired: boolean | null })[]> {
  return lookUp(
    `WITH token AS (SELECT id, "personId", scopes::text[], "expiresAt" <= now() AS expired FROM api_token WHERE "tokenHash" = $1),
       counted AS (${countCall("SELECT 'token:' || id FROM token")})
     SELECT "personId", scopes, expired, count, (${SELECT_VERSION}) FROM token, counted`,
    [sha256(token)],
  );
}

export function deleteTokens(personId: string, id: string | undefined): Promise<{ name: string }[]> {
  return sql(`DELETE FROM api_token WHERE "personId" = $1 AND id = coalesce($2, id) RETURNING name`, [
    personId,
    id,
  ]);
}
