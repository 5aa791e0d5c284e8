import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";
import { readCursor } from "@/lib/platform/paging";
import type { Facts } from "@/lib/policy/core/facts";
import type { RequestEvent, RequestRecord } from "../model/record";
import { selectPageOfRequests } from "../store/read-requests";
import type { inboxQuery } from "./inbox-schema";

export const PAST_REQUESTS_A_PAGE = 2000;

export interface PastRequest {
  id: string;
  number: number;
  title: string;
  total: number;
  facts: Facts;
  submittedAt: Date;
}

export function selectPastRequests(after: number): Promise<PastRequest[]> {
  return sql(
    `SELECT id, number, title, total, facts, "submittedAt" FROM request
       WHERE number > $1 ORDER BY number LIMIT ${PAST_REQUESTS_A_PAGE}`,
    [after],
  );
}

export type EventRow = RequestEvent & { id: number; seq: number; at: Date };

export function selectEvents(id: string, cursor: string | undefined, limit: number): Promise<EventRow[]> {
  return sql(
    `SELECT id, seq, type, "actorId", at, data - 'seen' - 'standing' AS data FROM event
     WHERE "requestId" = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
    [id, readCursor(cursor, z.int32()) ?? 0, limit + 1],
  );
}

const TURNS = "('approve', 'edit', 'reject', 'send_back', 'resubmit', 'finish', 'reopen')";

/** Those of these requests that nobody has answered since they were reopened. */
export async function selectReopened(requests: RequestRecord[]): Promise<string[]> {
  // Most have not moved since they were submitted.
  const ids = requests.filter(({ version }) => version > 1).map(({ id }) => id);
  if (ids.length === 0) return [];
  const rows = await sql<{ id: string }>(
    `SELECT id FROM unnest($1::uuid[]) asked (id) WHERE 'reopen' = (
      SELECT type FROM event WHERE "requestId" = asked.id AND type IN ${TURNS} ORDER BY seq DESC LIMIT 1)`,
    [ids],
  );
  return rows.map(({ id }) => id);
}

/** The decisions and reopenings since a request was last submitted, oldest first. */
export function selectTurns(id: string): Promise<EventRow[]> {
  return sql(
    `SELECT id, seq, type, "actorId", at, data - 'seen' - 'standing' AS data FROM event
    WHERE "requestId" = $1 AND type IN ${TURNS} AND seq > (
      SELECT coalesce(max(seq), 0) FROM event WHERE "requestId" = $1 AND type = 'resubmit') ORDER BY seq`,
    [id],
  );
}

// Waiting cards come oldest first, so that a new one never moves those above it.
export const TABS = {
  waiting: { where: "open", time: "askedAt", after: ">", order: "ASC" },
  decided: { where: `"answeredAt" IS NOT NULL`, time: "answeredAt", after: "<", order: "DESC" },
} as const;

const keySchema = z.tuple([z.iso.datetime().refine((time) => time >= "1970"), z.guid()]);

export function selectInbox(
  caller: Person,
  { tab, limit, cursor, ids }: z.output<typeof inboxQuery>,
): Promise<RequestRecord[]> {
  const { where, time, after, order } = TABS[tab];
  const key = `"${time}" ${order}, "requestId" ${order}`;
  return selectPageOfRequests(
    `(SELECT "requestId" AS id, * FROM card WHERE "personId" = $1 AND ${where} ${ids ? `AND "requestId" = ANY($5)` : ""}
        AND ($3::timestamptz IS NULL OR ("${time}", "requestId") ${after} ($3, $4::uuid))
      ORDER BY ${key} LIMIT $2) r`,
    key,
    [caller.id, limit + 1, ...(readCursor(cursor, keySchema) ?? [null, null]), ...(ids ? [ids] : [])],
  );
}

export function selectNewestFirst(requests: string, values: unknown[]): Promise<RequestRecord[]> {
  return selectPageOfRequests(`${requests} r`, "number DESC", values);
}
