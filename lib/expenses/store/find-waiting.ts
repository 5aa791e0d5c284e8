import { now } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import type { Routed } from "../graph/define-pause";
import type { Pause } from "../graph/pauses";

/** Waiting requests that are routed alike, as one row, since most are and most stay where they are. */
const routedAlike = (
  condition: string,
): string => `SELECT "requesterId", "policyVersion", pause - 'question' - 'allowed' AS pause, "missedDeadlines", stuck,
    ARRAY(SELECT "personId" FROM card WHERE "requestId" = r.id AND open ORDER BY 1) AS holders, array_agg(id) AS ids
  FROM request r WHERE status IN ('pending', 'changes_requested') AND ${condition} GROUP BY 1, 2, 3, 4, 5, 6`;

const OF_THESE_PEOPLE = `r.id IN (
  SELECT id FROM request WHERE "requesterId" = ANY($1) AND status = 'pending'
  UNION ALL SELECT "requestId" FROM card WHERE "personId" = ANY($1) AND open)`;

/** All that are waiting, or only those which certain people have made or hold. */
export function groupWaitingRequests(
  personIds?: string[],
): Promise<(Routed & { pause: Pause; stuck: boolean; holders: string[]; ids: string[] })[]> {
  return personIds ? sql(routedAlike(OF_THESE_PEOPLE), [personIds]) : sql(routedAlike("true"));
}

export const BATCH_SIZE = 200;

export async function selectOverdueIds(): Promise<string[]> {
  const overdue = `SELECT id FROM request WHERE "dueAt" <= $1 ORDER BY "dueAt" LIMIT ${BATCH_SIZE}`;
  return (await sql<{ id: string }>(overdue, [now()])).map(({ id }) => id);
}
