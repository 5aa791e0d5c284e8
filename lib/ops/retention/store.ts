import { RECEIPT_IS_UNFILED } from "@/lib/expenses/cards/pairs-store";
import { sql } from "@/lib/platform/database/database";

const OWNER_HAS_LEFT = `r."ownerId" IN (SELECT id FROM person WHERE NOT active)`;

/**
 * Whether nobody can need the receipt `r`. A request's link to it outlasts rejection and resubmission, so it stands for
 * the history too. Audit bundles find a receipt that a resubmission dropped by its hash, so its copies stay as well.
 */
const IS_UNUSED = `r."liveRequests" = 0 AND r."readingStatus" <> 'pending'
  AND (r."removedAt" IS NOT NULL OR NOT r."keptUntilRemoved" AND (${OWNER_HAS_LEFT} OR NOT (${RECEIPT_IS_UNFILED})))
  AND NOT EXISTS (SELECT FROM request_receipt WHERE "receiptId" = r.id)
  AND NOT EXISTS (SELECT FROM receipt copy JOIN request_receipt ON "receiptId" = copy.id WHERE copy.hash = r.hash AND NOT attached)
  AND NOT EXISTS (SELECT FROM card_line c WHERE "receiptId" = r.id AND c."removedAt" IS NULL)
  AND NOT EXISTS (SELECT FROM draft, jsonb_path_query(content, '$.lines[*].receiptIds[*]') held WHERE lower(held #>> '{}') = r.id::text)`;

/** Starts the wait of receipts that have fallen out of use, and ends that of those that are needed again. */
export async function noteUnusedReceipts(at: Date): Promise<void> {
  await sql(
    `WITH unused AS (SELECT id FROM receipt r WHERE ${IS_UNUSED}),
       needed AS (DELETE FROM unused_receipt WHERE NOT EXISTS (SELECT FROM unused WHERE id = "receiptId"))
     INSERT INTO unused_receipt SELECT id, $1 FROM unused ON CONFLICT DO NOTHING`,
    [at],
  );
}

/** The times before which a receipt must have fallen out of use. */
export interface Cutoffs {
  usual: Date;
  leavers: Date;
}

const IS_DUE = `u.since < $1 AND CASE WHEN r."removedAt" IS NOT NULL THEN r."removedAt" < $1 WHEN ${OWNER_HAS_LEFT} THEN u.since < $2 ELSE true END`;

export async function selectDueReceipts({ usual, leavers }: Cutoffs): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    `SELECT id FROM unused_receipt u JOIN receipt r ON id = "receiptId" WHERE ${IS_DUE}`,
    [usual, leavers],
  );
  return rows.map(({ id }) => id);
}

/** Deletes those that are still due and unused, with their files. Resolves to the owner of each. */
export async function deleteUnusedReceipts(ids: string[], { usual, leavers }: Cutoffs): Promise<string[]> {
  const rows = await sql<{ ownerId: string }>(
    `WITH due AS (SELECT r.id FROM unused_receipt u JOIN receipt r ON r.id = u."receiptId" WHERE r.id = ANY($3) AND ${IS_DUE} AND ${IS_UNUSED}),
       files AS (DELETE FROM receipt_file WHERE "receiptId" IN (SELECT id FROM due)),
       waits AS (DELETE FROM unused_receipt WHERE "receiptId" IN (SELECT id FROM due))
     DELETE FROM receipt WHERE id IN (SELECT id FROM due) RETURNING "ownerId"`,
    [usual, leavers, ids],
  );
  return rows.map(({ ownerId }) => ownerId);
}

/** Deleted rows keep their space until this has run. */
export async function freeReceiptSpace(): Promise<void> {
  await sql("VACUUM receipt_file, receipt");
}
