import { sql } from "@/lib/platform/database/database";
import { sentTogether } from "@/lib/platform/database/group-commands";
import type { Facts } from "@/lib/policy/core/facts";
import type { Policy } from "@/lib/policy/core/policy";
import type { Line } from "../graph/state";
import { type CardLine, DAYS_LATER } from "../model/card-line";
import { LIVE_STATUSES, type RequestRecord } from "../model/record";
import { spendKey } from "../model/spend-key";
import type { CardLinesFor } from "../store/claim-card-lines";
import type { StoredReceipt } from "../store/read-receipts";
import type { Purchase } from "./purchase";

export const SPLIT_DAYS = 7;

export interface Candidate extends Pick<RequestRecord, "kind" | "requesterId" | "preApprovalId" | "lines"> {
  before: RequestRecord | null;
  receipts: StoredReceipt[];
  cardLines: CardLinesFor;
  nearby: OtherLine[];
  policy: Policy;
  facts: Facts;
}

export type Other = Pick<RequestRecord, "kind" | "status"> & { requestId: string };

export type OtherPurchase = Other & Purchase & Pick<Line, "amount">;

export type OtherLine = OtherPurchase & { key: string; uncovered: number };

const selectLinesNear = sentTogether(async (asked: { key: string; date: string }[][]) => {
  const all = asked.flat();
  // OFFSET 0 keeps each look-up on its index, and the subqueries let one plan serve lists of any length.
  // Comparing pairs rules out the index of dates alone, which a plan made on a small table would read through.
  const rows = await sql<OtherLine>(
    `SELECT l."requestId", r.kind, r.status, l."spendKey" AS key, l.date::text, l.amount, l.claimed, l.currency,
       l.converted - l.covered AS uncovered, l.merchant, l."cardLineId", l.allowance IS NOT NULL AS "isAllowance",
       (SELECT card FROM card_line WHERE id = l."cardLineId") AS card,
       (SELECT statement FROM card_line WHERE id = l."cardLineId") AS statement
     FROM (SELECT key, min(date) AS first, max(date) AS last FROM unnest((SELECT $1::text[]), (SELECT $2::date[])) AS line (key, date) GROUP BY key) own,
       LATERAL (SELECT * FROM request_line WHERE "spendKey" = own.key
         AND ("spendKey", date) BETWEEN (own.key, own.first - ${SPLIT_DAYS}) AND (own.key, own.last + ${SPLIT_DAYS}) OFFSET 0) l,
       LATERAL (SELECT kind, status FROM request WHERE id = l."requestId" OFFSET 0) r`,
    [all.map(({ key }) => key), all.map(({ date }) => date)],
  );
  return asked.map((lines) => {
    const keys = new Set(lines.map(({ key }) => key));
    return rows.filter(({ key }) => keys.has(key));
  });
});

/** The requester's other lines at the same merchants, dated near these. */
export async function nearbyLines({
  requesterId,
  lines,
  before,
  preApprovalId,
}: Pick<Candidate, "requesterId" | "before" | "preApprovalId"> & {
  lines: Pick<Line, "merchant" | "date">[];
}): Promise<OtherLine[]> {
  const near = await selectLinesNear(
    lines.map(({ merchant, date }) => ({ key: spendKey(requesterId, merchant), date })),
  );
  return near.filter(({ requestId }) => requestId !== before?.id && requestId !== preApprovalId);
}

export function selectClaimsWithReceipts(
  receipts: StoredReceipt[],
  before: RequestRecord | null,
): Promise<(Other & { hash: string })[]> {
  return sql(
    `SELECT DISTINCT receipt.hash, link."requestId", r.kind, r.status
     FROM unnest($1::text[]) own (hash),
       LATERAL (SELECT id, hash FROM receipt WHERE hash = own.hash OFFSET 0) receipt,
       LATERAL (SELECT "requestId" FROM request_receipt WHERE "receiptId" = receipt.id AND attached OFFSET 0) link,
       LATERAL (SELECT kind, status FROM request WHERE id = link."requestId" OFFSET 0) r
     WHERE r.kind = 'claim' AND link."requestId" IS DISTINCT FROM $2::uuid`,
    [receipts.map(({ hash }) => hash), before?.id],
  );
}

export function selectTypedLinesNear(requesterId: string, rows: CardLine[]): Promise<OtherPurchase[]> {
  return sql(
    `SELECT l."requestId", r.kind, r.status, l.date::text, l.amount, l.claimed, l.currency, l.merchant, false AS "isAllowance"
     FROM request r, LATERAL (SELECT * FROM request_line WHERE "requestId" = r.id OFFSET 0) l
     WHERE r."requesterId" = $1 AND r.status = ANY($2) AND l."cardLineId" IS NULL AND l.allowance IS NULL AND EXISTS (
             SELECT FROM unnest($3::date[]) booked WHERE booked - l.date BETWEEN ${DAYS_LATER.least} AND ${DAYS_LATER.most})`,
    [requesterId, LIVE_STATUSES, [...new Set(rows.map(({ date }) => date))]],
  );
}
