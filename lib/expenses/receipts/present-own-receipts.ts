import { db } from "@/lib/platform/database/database";
import { minorIn, usualCurrencies } from "../cards/likely-currency";
import type { ReceiptView } from "../model/receipt-schema";
import { presentReceipt, type StoredReceipt } from "../store/read-receipts";

/** Receipts as the person who files them sees them: with a likely currency, where none was read. */
export async function presentOwnReceipts(personId: string, stored: StoredReceipt[]): Promise<ReceiptView[]> {
  const blank = stored.flatMap(({ id, ownerId, reading }) =>
    reading && !reading.currency && ownerId === personId ? { id, ...reading } : [],
  );
  if (blank.length === 0) return stored.map(presentReceipt);
  const likely = await usualCurrencies(personId, blank);
  const rows = await db().cardLine.findMany({ where: { receiptId: { in: blank.map(({ id }) => id) } } });
  for (const { id, total } of blank) {
    const row = rows.find(({ receiptId }) => receiptId === id);
    // Only the very same amount tells. A charge of $54 could be $50 with a tip, or €50.
    if (row && total && minorIn(row.currency, total) === Math.abs(Number(row.amount)))
      likely.set(id, { code: row.currency, source: "card" });
  }
  return stored.map((receipt) => ({ ...presentReceipt(receipt), likelyCurrency: likely.get(receipt.id) }));
}
