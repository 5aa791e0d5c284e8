import { sql } from "@/lib/platform/database/database";
import { LIVE_STATUSES } from "./record";

export function preApprovalLock(id: string): string {
  return `pre-approval ${id}`;
}

/** How much live claims, other than `exceptId`, have drawn from each pre-approval. */
export async function drawnFrom(ids: string[], exceptId: string | null = null): Promise<number[]> {
  const rows = await sql<{ drawn: number }>(
    `SELECT (
       SELECT coalesce(sum((SELECT sum(covered) FROM request_line WHERE "requestId" = r.id)), 0)::bigint FROM request r
       WHERE r."preApprovalId" = wanted.id AND r.status = ANY($2) AND r.id IS DISTINCT FROM $3::uuid
     ) AS drawn
     FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, position) ORDER BY position`,
    [ids, LIVE_STATUSES, exceptId],
  );
  return rows.map(({ drawn }) => drawn);
}

/** Shares an amount out, first to last, giving none more than it wants. */
export function shareOut(amount: number, wants: number[]): number[] {
  let left = amount;
  return wants.map((want) => {
    const share = Math.min(left, want);
    left -= share;
    return share;
  });
}

export function coveredOf(lines: readonly { covered: number }[]): number {
  return lines.reduce((sum, line) => sum + line.covered, 0);
}
