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

const SLICE_BYTES = 2 * 1024 ** 2;

/** In slices, since decoding a large file in one piece would hold up the server. */
export async function selectFileContent(
  id: string,
  page: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  let content: Uint8Array<ArrayBuffer> | undefined;
  for (let start = 0; !content || start < content.length; start += SLICE_BYTES) {
    const [row] = await sql<{ size: number; slice: Buffer }>(
      `SELECT octet_length(content) AS size, substr(content, $3, ${SLICE_BYTES}) AS slice
       FROM receipt_file WHERE "receiptId" = $1 AND page = $2`,
      [id, page, start + 1],
    );
    if (!row) return undefined;
    content ??= new Uint8Array(row.size);
    content.set(row.slice, start);
  }
  return content;
}
