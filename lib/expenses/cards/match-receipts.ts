import { parseDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { daysBetween } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { cardLinesLock, DAYS_LATER, isBookedSoonAfter } from "../model/card-line";

interface Loose {
  id: string;
  total: string;
  date: string;
  currency: string | null;
}

type OpenLine = Pick<Loose, "id" | "date"> & { amount: number; currency: string };

function fits(receipt: Loose, line: OpenLine): boolean {
  if (!isBookedSoonAfter(receipt.date, line.date) || (receipt.currency ?? line.currency) !== line.currency)
    return false;
  const read = parseDecimal(receipt.total, currencyOf(line.currency));
  return "minor" in read && read.minor === line.amount;
}

/**
 * Pairs a person's loose receipts, or just one, with their imported lines by amount and date. The nearest
 * dates pair first, and each is used once. Resolves to the number of pairs.
 */
export async function matchReceipts(personId: string, onlyReceiptId?: string): Promise<number> {
  await lockNames([cardLinesLock(personId)]);
  const receipts = await sql<Loose>(
    `SELECT DISTINCT ON (hash) id, reading->>'total' AS total, reading->>'date' AS date, reading->>'currency' AS currency
     FROM receipt r WHERE "ownerId" = $1 AND ($2::uuid IS NULL OR id = $2)
       AND reading->>'total' IS NOT NULL AND reading->>'date' IS NOT NULL
       AND NOT EXISTS (SELECT FROM receipt twin WHERE twin.hash = r.hash AND twin."ownerId" = $1 AND (
         EXISTS (SELECT FROM card_line WHERE "receiptId" = twin.id)
         OR EXISTS (SELECT FROM request_receipt WHERE attached AND "receiptId" = twin.id)))`,
    [personId, onlyReceiptId],
  );
  if (receipts.length === 0) return 0;
  const dates = receipts.map(({ date }) => date).sort();
  const lines = await sql<OpenLine>(
    `SELECT id, date::text, amount, currency FROM card_line WHERE "personId" = $1 AND open AND "receiptId" IS NULL
       AND date BETWEEN $2::date + ${DAYS_LATER.least} AND $3::date + ${DAYS_LATER.most}`,
    [personId, dates[0], dates.at(-1)],
  );

  // Whole units narrow the search whatever a currency's decimals.
  const byUnits = new Map<number, Loose[]>();
  for (const receipt of receipts) {
    const units = Number.parseInt(receipt.total, 10);
    byUnits.set(units, [...(byUnits.get(units) ?? []), receipt]);
  }
  const pairs = lines
    .flatMap((line) =>
      (byUnits.get(Math.trunc(line.amount / 10 ** currencyOf(line.currency).digits)) ?? [])
        .filter((receipt) => fits(receipt, line))
        .map((receipt) => ({ line, receipt, apart: Math.abs(daysBetween(receipt.date, line.date)) })),
    )
    .sort((a, b) => a.apart - b.apart);
  const used = new Set<Loose | OpenLine>();
  for (const { line, receipt } of pairs) {
    if (used.has(line) || used.has(receipt)) continue;
    used.add(line).add(receipt);
    await db().cardLine.update({ where: { id: line.id }, data: { receiptId: receipt.id } });
  }
  return used.size / 2;
}
