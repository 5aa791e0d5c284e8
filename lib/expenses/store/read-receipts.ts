import { t } from "@/lib/language";
import { db } from "@/lib/platform/database/database";
import { invalidField } from "@/lib/platform/problem";
import type { Receipt } from "@/prisma/generated/client";
import type { Line } from "../graph/state";
import type { Reading, ReceiptView } from "../model/receipt-schema";
import { receiptsOf } from "../model/record";
import { cardLineIdsOf } from "./claim-card-lines";

export type StoredReceipt = Omit<Receipt, "reading"> & { reading: Reading | null };

const UNREAD: Reading = {
  total: null,
  date: null,
  merchant: null,
  currency: null,
  tax: null,
  taxRates: [],
  marks: [],
};

export async function readReceipts(ids: string[]): Promise<StoredReceipt[]> {
  return ids.length === 0
    ? []
    : ((await db().receipt.findMany({ where: { id: { in: ids } } })) as StoredReceipt[]);
}

/** The lines' receipts. Attaching someone else's would be a way to see it. */
export async function readOwnReceipts(
  ownerId: string,
  lines: Pick<Line, "receiptIds" | "cardLineId">[],
): Promise<StoredReceipt[]> {
  const all = await readReceipts(receiptsOf(lines));
  // A leaver's receipt comes with their card transaction, and claiming that has a check of its own.
  const paired = all.every((receipt) => receipt.ownerId === ownerId)
    ? []
    : await db().cardLine.findMany({
        where: { id: { in: cardLineIdsOf(lines) } },
        select: { receiptId: true },
      });
  const receipts = all.filter(
    (receipt) => receipt.ownerId === ownerId || paired.some(({ receiptId }) => receiptId === receipt.id),
  );
  const own = new Set(receipts.map(({ id }) => id));
  const index = lines.findIndex(({ receiptIds }) => receiptIds.some((id) => !own.has(id)));
  if (index !== -1)
    throw invalidField(`lines.${index}.receiptIds`, t("Attach only receipts that you uploaded."));
  return receipts;
}

export function presentReceipt(receipt: StoredReceipt): ReceiptView {
  const { id, fileName, pageCount, readingStatus, reading } = receipt;
  // Readings from 0.1.0 have no tax, rates or marks.
  return { id, fileName, pageCount, reading: { status: readingStatus, ...UNREAD, ...reading } };
}
