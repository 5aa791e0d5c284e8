import { sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";

/** Plain SQL sends bytes as they are, where Prisma would copy them through base64. */
export async function insertReceiptFile(id: string, page: number, content: Uint8Array): Promise<void> {
  await sql(`INSERT INTO receipt_file ("receiptId", page, content) VALUES ($1, $2, $3)`, [id, page, content]);
}

export interface Turn {
  id: string;
  ownerId: string;
  dateOrder: "dmy" | "mdy" | null;
}

/**
 * Gives a job the oldest unread receipt of the person who was served longest ago. A job that is run again gets the one
 * that it had, and a job whose own receipt another has taken gets none.
 */
export async function takeTurn(jobId: string): Promise<Turn | undefined> {
  await lockNames(["receipts to read"]);
  const [turn] = await sql<Turn>(
    `WITH unread AS (SELECT id, "ownerId", "turnJob" FROM receipt WHERE "readingStatus" = 'pending'),
     oldest AS (SELECT DISTINCT ON ("ownerId") id, "ownerId" FROM unread WHERE "turnJob" IS NULL ORDER BY "ownerId", id)
     UPDATE receipt SET "turnJob" = $1, "turnAt" = clock_timestamp() WHERE id = coalesce(
       (SELECT id FROM unread WHERE "turnJob" = $1 LIMIT 1),
       (SELECT id FROM oldest WHERE EXISTS (SELECT FROM unread WHERE id = $1 AND "turnJob" IS NULL)
        ORDER BY (SELECT max("turnAt") FROM receipt WHERE "ownerId" = oldest."ownerId") NULLS FIRST, id LIMIT 1))
     RETURNING id, "ownerId", "dateOrder"`,
    [jobId],
  );
  return turn;
}
