import { COUNTS_IN_BUDGETS } from "@/lib/expenses/budgets/store";
import type { Line } from "@/lib/expenses/graph/state";
import type { RequestRecord } from "@/lib/expenses/model/record";
import type { filterRequests } from "@/lib/expenses/store/filter-requests";
import { LINES_OF_REQUEST } from "@/lib/expenses/store/read-requests";
import { sql } from "@/lib/platform/database/database";
import { firstByLines } from "@/lib/platform/database/page-by-lines";

/** What a line counts for in its budgets. A pre-approval's line no longer counts what claims have drawn from it. */
const BUDGETED = `CASE WHEN kind = 'pre_approval' THEN converted - (
    SELECT coalesce(sum((draw->>'amount')::bigint), 0)::bigint
    FROM request claim JOIN request_line drawn ON drawn."requestId" = claim.id, jsonb_array_elements(drawn.draws) draw
    WHERE claim."preApprovalId" = r.id AND claim.status NOT IN ('rejected', 'withdrawn') AND draw->>'lineId' = l.id::text)
  WHEN NOT ${COUNTS_IN_BUDGETS} THEN 0 WHEN l.draws IS NULL THEN converted - covered ELSE converted END`;

export type ExportRow = Line &
  Pick<RequestRecord, "number" | "kind" | "title" | "status" | "outcome" | "requesterId"> & {
    requestId: string;
    departmentId: string | null;
    submittedAt: Date;
    receipts: number;
    budgeted: number;
    bookedOn: string | null;
    batch: number | null;
  };

/** When each line of the request `r` was last booked, and in which of 0.1.0's batches, by the line's id. */
const BOOKINGS = `SELECT jsonb_object_agg("lineId", jsonb_build_object('date', e.date, 'batchNumber', "batchNumber") ORDER BY e.id)
  FROM posting p JOIN journal_entry e ON e.id = "entryId"
  WHERE p."requestId" = r.id AND "lineId" IS NOT NULL AND e.kind = 'expense' AND r.status IN ('approved', 'paid')`;

/** The lines of as many of the requests as fit a page. */
export function selectExportRows({
  requests,
  lineCondition,
  values,
}: ReturnType<typeof filterRequests>): Promise<ExportRow[]> {
  const page = firstByLines("r.*", { rows: `${requests} r`, lines: LINES_OF_REQUEST, order: "number DESC" });
  return sql(
    `SELECT r.id AS "requestId", number, kind, title, status, outcome, "requesterId", facts->>'departmentId' AS "departmentId", "submittedAt",
         l.date::text, merchant, "categoryId", note, "paidBy", amount, personal, fields, tax, l.currency, rate, converted, covered, cardinality("receiptIds") AS receipts,
         ${BUDGETED} AS budgeted, "taxCodeId", booked.date::text AS "bookedOn",
       coalesce("batchNumber", (SELECT number FROM journal_batch WHERE booked.date > after AND booked.date <= through)) AS batch
       FROM (SELECT *, (${BOOKINGS}) AS bookings FROM ${page} r OFFSET 0) r,
       LATERAL (SELECT * FROM request_line l WHERE "requestId" = r.id AND ${lineCondition} OFFSET 0) l,
       jsonb_to_record(bookings -> l.id::text) booked (date date, "batchNumber" int)
     ORDER BY number DESC, position`,
    values,
  );
}

const MOST_APPROVERS = 20;

export function countDecisionTimes(from: string, to: string): Promise<{ key: string; count: number }[]> {
  return sql(
    "SELECT key, sum(value)::bigint AS count FROM tally WHERE kind = 'decisions' AND month BETWEEN $1 AND $2 GROUP BY key",
    [`${from}-01`, `${to}-01`],
  );
}

export function countWaitingByAge(
  latest: (Date | string)[],
  earliest: (Date | string)[],
): Promise<{ count: number }[]> {
  return sql(
    `SELECT (SELECT count(*) FROM request WHERE status = 'pending' AND "waitingSince" <= latest AND "waitingSince" > earliest)
     FROM unnest($1::timestamptz[], $2::timestamptz[]) band (latest, earliest)`,
    [latest, earliest],
  );
}

export function countWaitingByApprover(): Promise<{ personId: string; count: number }[]> {
  return sql(
    `SELECT "personId", count(*) FROM card WHERE open GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_APPROVERS}`,
  );
}

const PAGE_SIZE = 2000;
const END_OF_DAY = "($1::date + 1)::timestamp AT TIME ZONE $2";

/**
 * What is unpaid on a day is each claim's part of the payable account. What is pending is each claim that waited when
 * that day ended, less what has since been booked by then. A claim that was settled days before has neither.
 */
const OUTSTANDING = `SELECT number, title, "requesterId", ("submittedAt" AT TIME ZONE $2)::date::text AS submitted, state, amount
  FROM request r,
    LATERAL (SELECT -sum(amount) FILTER (WHERE account = 'payable') AS unpaid, coalesce(sum(amount) FILTER (WHERE "isSpending"), 0) AS booked
      FROM posting WHERE "requestId" = r.id AND date <= $1) p,
    LATERAL (VALUES ('unpaid', unpaid::bigint), ('pending', (
      SELECT CASE WHEN booked = 0 THEN total WHEN total > booked THEN total - booked END::bigint FROM (
        SELECT data->'standing' AS standing FROM event WHERE "requestId" = r.id AND at < ${END_OF_DAY} AND data ? 'standing' ORDER BY seq DESC LIMIT 1) e,
        jsonb_to_record(e.standing) s (status text, total bigint) WHERE s.status IN ('pending', 'changes_requested')))) o (state, amount)
  WHERE kind = 'claim' AND ("settledAt" IS NULL OR "settledAt" >= $1::date - 3) AND (amount <> 0 OR state = 'pending' AND amount = 0)`;

export interface OutstandingRow {
  number: number;
  title: string;
  requesterId: string;
  submitted: string;
  state: "pending" | "unpaid";
  amount: number;
}

export function sumOutstanding(
  date: string,
  timeZone: string,
): Promise<(Pick<OutstandingRow, "state" | "amount"> & { count: number })[]> {
  return sql(`SELECT state, count(*), sum(amount)::bigint AS amount FROM (${OUTSTANDING}) o GROUP BY 1`, [
    date,
    timeZone,
  ]);
}

export function selectOutstanding(
  date: string,
  timeZone: string,
  last?: OutstandingRow,
): Promise<OutstandingRow[]> {
  return sql(`${OUTSTANDING} AND (number, state) > ($3, $4) ORDER BY number, state LIMIT ${PAGE_SIZE}`, [
    date,
    timeZone,
    last?.number ?? 0,
    last?.state ?? "",
  ]);
}
