import { NIL } from "uuid";
import { sql } from "@/lib/platform/database/database";
import { RECEIPT_IS_UNFILED } from "../cards/pairs-store";

type Key = [date: string, id: string];

const hasNoPartner = (state: string): string =>
  `NOT EXISTS (SELECT FROM card_line c WHERE "receiptId" = r.id AND c.${state} OFFSET 0)`;

/** Whether the receipt `r` is an item of its own in Unfiled. */
export const IS_LONE_RECEIPT = `${RECEIPT_IS_UNFILED} AND ${hasNoPartner("open")}`;

/** A person's receipts that stand alone, newest first and from `notBefore` on: the unfiled ones, or else the removed. */
export function selectLoneReceipts(
  ownerId: string,
  {
    limit,
    after,
    notBefore = "-infinity",
    removed,
  }: { limit: number; after: Key | null; notBefore?: string; removed?: boolean },
): Promise<{ id: string; date: string }[]> {
  const state = removed
    ? `"removedAt" IS NOT NULL AND ${hasNoPartner(`"removedAt" IS NOT NULL`)}`
    : IS_LONE_RECEIPT;
  return sql(
    `SELECT id, day::text AS date FROM receipt r WHERE "ownerId" = $1 AND ${state} AND (day, id) < ($2::date, $3::uuid) AND day >= $4
     ORDER BY day DESC, id DESC LIMIT ${limit + 1}`,
    [ownerId, ...(after ?? ["infinity", NIL]), notBefore],
  );
}

/** Which draft has each of these card transactions and receipts, if any does. */
export async function selectDraftsHolding(personId: string, ids: string[]): Promise<Map<string, string>> {
  const rows = await sql<{ held: string; id: string }>(
    `SELECT held, id FROM draft, jsonb_array_elements(content->'lines') line,
       jsonb_array_elements_text((line->'receiptIds') || jsonb_build_array(line->'cardLineId')) held
     WHERE "personId" = $1 AND held = ANY($2) AND NOT EXISTS (SELECT FROM request WHERE id = draft.id)`,
    [personId, ids],
  );
  return new Map(rows.map(({ held, id }) => [held, id]));
}

/** Removes or restores a person's unfiled receipts, with every other upload of the same files. */
export async function setReceiptsRemoved(ownerId: string, ids: string[], at: Date | null): Promise<number> {
  const changed = await sql<{ id: string }>(
    `UPDATE receipt SET "removedAt" = $3 WHERE "ownerId" = $1 AND "liveRequests" = 0 AND ("removedAt" IS NULL) <> ($3::timestamptz IS NULL)
       AND hash IN (SELECT hash FROM receipt WHERE id = ANY($2) AND "ownerId" = $1) RETURNING id`,
    [ownerId, ids, at],
  );
  return changed.filter(({ id }) => ids.includes(id)).length;
}

// As in the index that serves this. Digits, spaces and most punctuation are left out.
const merchantOf = (text: string): string => `upper(regexp_replace(${text}, '[ -@]+', '', 'g'))`;
const LINES_COUNTED = 20;

/** For each merchant in turn, the category that its latest approved lines have most often. */
export async function selectUsualCategories(merchants: string[]): Promise<(string | null)[]> {
  const rows = await sql<{ categoryId: string | null }>(
    `SELECT (SELECT "categoryId" FROM (
       SELECT "categoryId", date FROM request_line l WHERE "categoryId" IS NOT NULL AND ${merchantOf("merchant")} = nullif(${merchantOf("name")}, '')
         AND (SELECT status FROM request WHERE id = l."requestId") IN ('approved', 'paid') ORDER BY date DESC LIMIT ${LINES_COUNTED}
     ) latest GROUP BY 1 ORDER BY count(*) DESC, max(date) DESC LIMIT 1)
     FROM unnest($1::text[]) WITH ORDINALITY given (name, position) ORDER BY position`,
    [merchants],
  );
  return rows.map(({ categoryId }) => categoryId);
}
