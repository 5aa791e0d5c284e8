import { sql } from "@/lib/platform/database/database";

const EXPENSES_COUNTED = 20;

/** The currencies that were read on a person's receipts of each of these days. */
export async function selectCurrenciesByDay(ownerId: string, days: string[]): Promise<Map<string, string[]>> {
  const rows = await sql<{ day: string; codes: string[] }>(
    `SELECT day::text, array_agg(DISTINCT reading->>'currency') AS codes FROM receipt
     WHERE "ownerId" = $1 AND day = ANY($2::date[]) AND "removedAt" IS NULL
       AND reading->>'date' IS NOT NULL AND reading->>'currency' IS NOT NULL GROUP BY day`,
    [ownerId, days],
  );
  return new Map(rows.map(({ day, codes }) => [day, codes]));
}

/** The currencies of the latest expenses under each spend key. A card's is its own, whatever the shop charged in. */
export async function selectCurrenciesBySpendKey(keys: string[]): Promise<Map<string, string[]>> {
  const rows = await sql<{ key: string; codes: string[] }>(
    `SELECT key, ARRAY(SELECT DISTINCT currency FROM (
       SELECT currency FROM request_line l WHERE "spendKey" = key AND "cardLineId" IS NULL
         AND (SELECT status FROM request WHERE id = l."requestId" AND kind = 'claim') IN ('pending', 'approved', 'paid')
       ORDER BY date DESC LIMIT ${EXPENSES_COUNTED}) latest) AS codes
     FROM unnest($1::text[]) key`,
    [keys],
  );
  return new Map(rows.map(({ key, codes }) => [key, codes]));
}
