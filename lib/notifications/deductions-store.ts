import { sql } from "@/lib/platform/database/database";

/** In the payout's currency. A `deduction` below zero is what the company added. */
export interface NetPayment {
  notificationId: string;
  amount: number;
  deduction: number;
  currency: string;
}

/** The payments that a person's "paid" notifications tell of, where the person's balance changed the sum. */
export async function selectNetPayments(personId: string, notificationIds: string[]): Promise<NetPayment[]> {
  if (notificationIds.length === 0) return [];
  // A request that came back and was paid again has a notification for each payout.
  return sql(
    `SELECT n.id AS "notificationId", paid.* FROM notification n, LATERAL (
       SELECT p.amount, p.deduction, payout.currency
       FROM event e JOIN payout ON payout.number = (e.data->>'payout')::int
         JOIN payment p ON p."payoutId" = payout.id AND p."personId" = n."personId"
       WHERE e."requestId" = n."requestId" AND e.type = 'paid'
       ORDER BY abs(extract(epoch FROM e.at - n.at)) LIMIT 1) paid
     WHERE n."personId" = $1 AND n.id = ANY($2) AND deduction <> 0`,
    [personId, notificationIds],
  );
}
