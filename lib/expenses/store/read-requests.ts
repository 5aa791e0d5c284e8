import { PLAIN_REFUSALS } from "@/lib/hitl/setup";
import type { Person } from "@/lib/org/company/directory";
import { daysFromNow } from "@/lib/platform/clock";
import { lookUp, sql } from "@/lib/platform/database/database";
import { sentTogether } from "@/lib/platform/database/group-commands";
import { claimInGroup } from "@/lib/platform/database/locks";
import { countFitting, firstByLines } from "@/lib/platform/database/page-by-lines";
import { extended } from "@/lib/platform/extended";
import { isUuid } from "@/lib/platform/input";
import { AUTO_APPROVAL_WINDOW_DAYS } from "@/lib/policy/core/policy";
import { canSee } from "../model/permissions";
import type { RequestRecord } from "../model/record";

/** The request `r` made a debt, and since then some of that person's debt has been paid back, netted off or reserved. */
const DEBT_COLLECTED = `SELECT true FROM posting debt WHERE "requestId" = r.id AND account = 'receivable' AND amount > 0 AND (
    (SELECT true FROM posting WHERE account = 'receivable' AND "personId" = debt."personId" AND "requestId" IS NULL
      AND amount < 0 AND "entryId" > debt."entryId" LIMIT 1)
    OR (SELECT true FROM payout JOIN payment ON "payoutId" = payout.id WHERE status = 'open' AND "personId" = debt."personId"
      AND "deductionConverted" > 0 AND "createdAt" >= r."submittedAt" LIMIT 1)) LIMIT 1`;

const RELIED_ON = `CASE WHEN r.automatic AND r.status = 'approved' THEN
  (SELECT true FROM payment_item WHERE "requestId" = r.id AND NOT live LIMIT 1) IS NOT NULL
  OR (SELECT true FROM request claim WHERE claim."preApprovalId" = r.id LIMIT 1) IS NOT NULL
  OR (SELECT true FROM posting WHERE "requestId" = r.id AND date <= (SELECT max(through) FROM journal_batch) LIMIT 1) IS NOT NULL
  OR (${DEBT_COLLECTED}) IS NOT NULL
  ELSE false END`;

/** Whole records, in one query. `source` follows FROM, and calls the request table `r`. */
export async function selectRequests(source: string, values: unknown[], run = sql): Promise<RequestRecord[]> {
  const rows = await run<{ request: RequestRecord } & Pick<RequestRecord, "lines" | "cards" | "reliedOn">>(
    `SELECT to_json(r) AS request, ${RELIED_ON} AS "reliedOn",
       to_json(ARRAY(
         SELECT to_jsonb(l) - 'requestId' - 'position' - 'spendKey' FROM request_line l WHERE l."requestId" = r.id ORDER BY l.position
       )) AS lines,
       to_json(ARRAY(SELECT own FROM card own WHERE own."requestId" = r.id)) AS cards
     FROM ${source}`,
    values,
  );
  return rows.map(({ request, ...parts }) => extended(request, parts));
}

/** SQL for how many lines the request `r` has, from the end of their index. */
export const LINES_OF_REQUEST = `(SELECT max(position) + 1 FROM request_line WHERE "requestId" = r.id)`;

/** The first requests of `rows`, as far as their lines fit a page, and one more. `rows` calls the request table `r`. */
export function selectPageOfRequests(
  rows: string,
  order: string,
  values: unknown[],
  most?: number,
): Promise<RequestRecord[]> {
  const page = firstByLines(`r.id, row_number() OVER (ORDER BY ${order}) AS place`, {
    rows,
    lines: LINES_OF_REQUEST,
    order,
    most,
    withNext: true,
  });
  return selectRequests(
    `${page} page, LATERAL (SELECT * FROM request WHERE id = page.id LIMIT 1) r ORDER BY place`,
    values,
  );
}

/** How many of the requests that `selectPageOfRequests` read belong to the page. */
export function pageSizeOf(requests: RequestRecord[], limit: number, most?: number): number {
  return countFitting(
    requests.map(({ lines }) => lines.length),
    limit,
    most,
  );
}

// A plan for "one of these ids" that was made on an empty table would scan it ever after. This one cannot.
// The subquery hides the list's length, for which PostgreSQL would otherwise plan again on every call.
const BY_IDS = "unnest((SELECT $1::uuid[])) wanted (id), LATERAL (SELECT * FROM request WHERE id = wanted.id";

export function readRequests(ids: string[]): Promise<RequestRecord[]> {
  return selectRequests(`${BY_IDS} LIMIT 1) r`, [ids], lookUp);
}

const lockAndRead = sentTogether(async (wanted: Set<string>[]) => {
  const sorted = [...new Set(wanted.flatMap((ids) => [...ids]))].sort();
  // A statement that waited for a lock would still read lines and cards from before the wait.
  const [, requests] = await Promise.all([
    sql(`SELECT FROM ${BY_IDS} FOR NO KEY UPDATE) r`, [sorted]),
    readRequests(sorted),
  ]);
  return wanted.map((ids) => requests.filter(({ id }) => ids.has(id)));
});

/** Locks requests in one order until the transaction ends, and reads them as they then stand. */
export async function lockRequests(ids: unknown[]): Promise<Map<string, RequestRecord>> {
  const wanted = new Set(ids.filter(isUuid).map((id) => id.toLowerCase()));
  claimInGroup([...wanted]);
  return new Map((await lockAndRead(wanted)).map((request) => [request.id, request]));
}

/** The same answer for a request that is absent and one that is not theirs to see. */
export function visible(person: Person, request: RequestRecord | undefined): RequestRecord {
  if (request && canSee(person, request)) return request;
  throw PLAIN_REFUSALS.missing();
}

export async function readRequest(id: unknown): Promise<RequestRecord | undefined> {
  return isUuid(id) ? (await readRequests([id]))[0] : undefined;
}

export async function lockRequest(person: Person, id: unknown): Promise<RequestRecord> {
  const [request] = (await lockRequests([id])).values();
  return visible(person, request);
}

/** What a person's other requests have come to in the period that caps automatic approvals. */
export async function autoApprovedLately(requesterId: string, exceptId?: string): Promise<number> {
  const [row] = await sql<{ total: number | null }>(
    `SELECT sum((facts->>'amount')::bigint)::bigint AS total FROM request
     WHERE "requesterId" = $1 AND automatic AND "submittedAt" > $2 AND id IS DISTINCT FROM $3::uuid`,
    [requesterId, daysFromNow(-AUTO_APPROVAL_WINDOW_DAYS), exceptId],
  );
  return row?.total ?? 0;
}
