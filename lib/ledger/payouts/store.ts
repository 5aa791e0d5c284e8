import type { RequestRecord } from "@/lib/expenses/model/record";
import { lockRequests, selectPageOfRequests } from "@/lib/expenses/store/read-requests";
import { sql } from "@/lib/platform/database/database";
import { MAX_PAYOUT_REQUESTS, type PaymentView } from "./schema";

/** Payouts that once held these requests and that a bank may have seen, because they were downloaded or paid. */
export function selectEarlierPayouts(
  requests: RequestRecord[],
): Promise<{ requestId: string; number: number; status: string }[]> {
  return sql(
    `SELECT "requestId", payout.number, status FROM payment_item JOIN payment ON payment.id = "paymentId" JOIN payout ON payout.id = "payoutId"
     WHERE NOT live AND "requestId" = ANY($1) AND ("downloadedAt" IS NOT NULL OR status = 'paid') ORDER BY number`,
    [requests.map(({ id }) => id)],
  );
}

export const MOST_PAYABLE_LINES = 50_000;

export function selectPayables(): Promise<RequestRecord[]> {
  const oldest = `(SELECT id, number FROM request WHERE payable ORDER BY number LIMIT ${MAX_PAYOUT_REQUESTS + 1}) r`;
  return selectPageOfRequests(oldest, "number", [], MOST_PAYABLE_LINES);
}

export interface Item {
  request: RequestRecord;
  amount: number;
  paymentId?: string;
  /** For a returned payment: what corrections already paid of it, in the payout's currency and in the company's. */
  byHand?: { amount: number; converted: number };
}

/** Locks the requests that a payout, or one payment of it, still holds. They come oldest first. */
export async function lockItems(payoutId: string, paymentId?: string): Promise<Item[]> {
  const rows = await sql<{ requestId: string; paymentId: string; amount: number }>(
    `SELECT "requestId", "paymentId", i.amount FROM payment p, LATERAL (SELECT * FROM payment_item WHERE "paymentId" = p.id OFFSET 0) i
     WHERE "payoutId" = $1 AND live AND p.id = coalesce($2, p.id)`,
    [payoutId, paymentId],
  );
  const requests = await lockRequests(rows.map(({ requestId }) => requestId));
  return rows
    .map(({ requestId, ...item }) => ({ request: requests.get(requestId) as RequestRecord, ...item }))
    .sort((one, other) => one.request.number - other.request.number);
}

export function freePaymentItems(freedIds: string[]): Promise<unknown[]> {
  return sql(`UPDATE payment_item SET live = false WHERE live AND "requestId" = ANY($1)`, [freedIds]);
}

/** The payments of open payouts whose person has since changed or removed the bank details in the file. */
export function outdatedPayments(
  where: { payoutId: string } | { personId: string },
): Promise<{ payoutId: string; personId: string }[]> {
  return sql(
    `SELECT "payoutId", p."personId" FROM payout JOIN payment p ON "payoutId" = payout.id LEFT JOIN bank_account a ON a."personId" = p."personId"
     WHERE status = 'open' AND ${"payoutId" in where ? "payout.id" : `p."personId"`} = $1
       AND coalesce(a."changedAt" > payout."createdAt", "bankHint" IS NOT NULL) ORDER BY position`,
    Object.values(where),
  );
}

export function lockPayoutRow(id: string): Promise<unknown[]> {
  return sql("SELECT FROM payout WHERE id = $1 FOR NO KEY UPDATE", [id]);
}

export type Recheck = Pick<RequestRecord, "number" | "recheckDue">;

interface PaymentRequests {
  paymentId: string;
  requests: PaymentView["requests"];
  rechecks: Recheck[];
}

export function selectRequestsOfPayments(payments: { id: string }[]): Promise<PaymentRequests[]> {
  return sql(
    `SELECT "paymentId", json_agg(json_build_object('id', id, 'number', number, 'title', title) ORDER BY number) AS requests,
       json_agg(json_build_object('number', number, 'recheckDue', "recheckDue") ORDER BY number) AS rechecks
     FROM payment_item JOIN request ON id = "requestId" WHERE "paymentId" = ANY($1) GROUP BY 1`,
    [payments.map(({ id }) => id)],
  );
}
