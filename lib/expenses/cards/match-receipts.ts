import { parseDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { daysBetween } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { cardLinesLock, isBookedSoonAfter } from "../model/card-line";
import { type Loose, type OpenLine, selectLooseReceipts, selectUnmatchedCardLines } from "./store";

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
  const receipts = await selectLooseReceipts(personId, onlyReceiptId);
  if (receipts.length === 0) return 0;
  const dates = receipts.map(({ date }) => date).sort();
  const lines = await selectUnmatchedCardLines(personId, dates);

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
