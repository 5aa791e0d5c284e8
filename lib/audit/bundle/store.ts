import { LINES_OF_REQUEST } from "@/lib/expenses/store/read-requests";
import { sql } from "@/lib/platform/database/database";
import { countFitting } from "@/lib/platform/database/page-by-lines";
import type { Receipt as ReceiptRow } from "@/prisma/generated/client";
import type { Chain } from "../chain";
import type { ListedRequest, StoredEvent } from "./format";
import type { Period } from "./schema";

const SCANNED_AT_ONCE = 2000;
const REQUESTS_PER_PAGE = 100;
const EVENTS_PER_PAGE = 1000;

const EVENT = `json_build_object('requestId', e."requestId", 'seq', e.seq, 'type', e.type, 'actorId', e."actorId",
  'at', to_char(e.at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), 'data', e.data, 'hash', e.hash)`;

const START = "$3::date::timestamp AT TIME ZONE $5";
const END = "($4::date + 1)::timestamp AT TIME ZONE $5";
const inPeriod = (column: string): string => `(${column} >= ${START} AND ${column} < ${END})`;

/** Removing a request's events must not take it out of the period, so its row is asked too. */
const SCAN = `SELECT id, number, e.found OR ${inPeriod(`"submittedAt"`)} OR ${inPeriod(`"decidedAt"`)}
    OR (e.count < "eventCount" AND "submittedAt" < ${END}) AS wanted, e.count AS events
  FROM (SELECT * FROM request WHERE number > $1 AND number <= $2 ORDER BY number LIMIT ${SCANNED_AT_ONCE}) r,
    LATERAL (SELECT count(*), bool_or(${inPeriod("at")}) AS found FROM event WHERE "requestId" = r.id) e
  ORDER BY number`;

/** One statement sees one moment, so a row and its events agree whatever commands do meanwhile. */
const HISTORIES = `SELECT id, number, title, status, total, "requesterId", "eventCount", "chainHead",
    ARRAY(SELECT DISTINCT unnest("receiptIds")::text FROM request_line WHERE "requestId" = r.id) AS "receiptIds",
    (SELECT coalesce(json_agg(${EVENT} ORDER BY seq), '[]') FROM event e WHERE "requestId" = r.id) AS events
  FROM request r WHERE id = ANY($1) ORDER BY number`;

export interface RequestHistory extends Omit<ListedRequest, "history" | "receipts">, Chain {
  requesterId: string;
  receiptIds: string[];
  events: StoredEvent[];
}

export function readHistories(requestIds: string[]): Promise<RequestHistory[]> {
  return sql<RequestHistory>(HISTORIES, [requestIds]);
}

type Scanned = { id: string; number: number; wanted: boolean | null; events: number };

/** Any of a request's events may hold a copy of its lines. */
function weigh(requests: Scanned[]): Promise<{ id: string; lines: number }[]> {
  return sql(
    `SELECT id, coalesce(${LINES_OF_REQUEST}, 1) * events AS lines
     FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY r (id, events, place) ORDER BY place`,
    [requests.map(({ id }) => id), requests.map(({ events }) => events)],
  );
}

/** Pages of the period's requests. Those submitted meanwhile are left out, so that it ends. */
export async function* historiesIn({ from, to }: Period, timeZone: string): AsyncGenerator<RequestHistory[]> {
  const [newest] = await sql<{ number: number | null }>("SELECT max(number) AS number FROM request");
  for (let after: number | undefined = 0; after !== undefined; ) {
    const scanned: Scanned[] = await sql(SCAN, [...[after, newest?.number], ...[from, to, timeZone]]);
    const left = await weigh(scanned.filter(({ wanted }) => wanted));
    while (left.length > 0) {
      const size = countFitting(
        left.map(({ lines }) => lines),
        REQUESTS_PER_PAGE,
      );
      yield await readHistories(left.splice(0, size).map(({ id }) => id));
    }
    after = scanned.at(-1)?.number;
  }
}

/** Pages of the company's chain, up to a place in it. */
export async function* companyHistory(lastSeq: number): AsyncGenerator<StoredEvent[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    // With ties, since no index keeps two of the company's events from claiming one place.
    const rows: { event: StoredEvent }[] = await sql(
      `SELECT ${EVENT} AS event FROM event e WHERE "requestId" IS NULL AND seq > $1 AND seq <= $2
       ORDER BY "requestId", seq FETCH FIRST ${EVENTS_PER_PAGE} ROWS WITH TIES`,
      [after, lastSeq],
    );
    if (rows.length > 0) yield rows.map(({ event }) => event);
    after = rows.at(-1)?.event.seq;
  }
}

/** The number of the company's last event, and the version of every policy. */
export function readCompanyHead(): Promise<{ seq: number | null; versions: number[] }[]> {
  return sql(`SELECT (SELECT max(seq) FROM event WHERE "requestId" IS NULL) AS seq,
       ARRAY(SELECT version FROM policy ORDER BY 1) AS versions`);
}

export type Receipt = Pick<ReceiptRow, "id" | "ownerId" | "fileName" | "mediaType" | "hash">;

export function selectReceiptsByIdOrHash(ids: string[], hashes: string[]): Promise<Receipt[]> {
  return sql(
    `SELECT id, "ownerId", "fileName", "mediaType", hash FROM receipt WHERE id = ANY($1) OR hash = ANY($2) ORDER BY id`,
    [ids, hashes],
  );
}

export function selectReceiptFile(receipt: Receipt): Promise<{ content: Buffer }[]> {
  return sql(`SELECT content FROM receipt_file WHERE "receiptId" = $1 AND page = 0`, [receipt.id]);
}
