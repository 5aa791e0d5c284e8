import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { canOversee } from "@/lib/org/company/permissions";
import { sql } from "@/lib/platform/database/database";
import { COUNT_UNREAD } from "./list-notifications";

// Counting stops here, so that it costs the same however long a queue grows.
const MOST = 1000;

export const countsSchema = z.object({ cards: z.int(), sentBack: z.int(), stuck: z.int(), unread: z.int() });

export type Counts = z.output<typeof countsSchema>;

/** What waits on the caller: cards to decide, own requests to revise and, for overseers, stuck requests. */
export async function countWaiting(caller: Person): Promise<Counts> {
  const count = (rows: string): string =>
    `(SELECT count(*) FROM (SELECT FROM ${rows} LIMIT ${MOST}) counted)`;
  const [counts] = await sql<Counts>(
    `SELECT ${count(`card WHERE "personId" = $1 AND open`)} AS cards,
       ${count(`request WHERE "requesterId" = $1 AND status = 'changes_requested'`)} AS "sentBack",
       ${count("request WHERE $2 AND stuck")} AS stuck, ${COUNT_UNREAD} AS unread`,
    [caller.id, canOversee(caller)],
  );
  return counts as Counts;
}
