import { phrase } from "@/lib/language";
import { parseDecimal } from "@/lib/money/amount";
import { sumOf } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { groupBy } from "@/lib/platform/group-by";
import type { Finding } from "@/lib/policy/core/facts";
import type { Line } from "../graph/state";
import { businessOf } from "../graph/state";
import type { CardLinesFor } from "../store/claim-card-lines";
import type { StoredReceipt } from "../store/read-receipts";
import { type Clue, toFinding } from "./evidence";
import { areSeparateCharges, describePurchase, type Purchase, purchaseOf } from "./purchase";
import { PurchaseIndex } from "./purchase-index";

interface Entry {
  line: Line;
  purchase: Purchase;
  /** The card transaction or receipt files that are large enough for all of the lines on them. */
  partOf: Set<string>;
}

const claimedBy = (entries: Entry[]): number => sumOf(entries, ({ line }) => line.claimed);

/** The total that was read on a receipt, if it can be compared with these lines. */
function totalRead({ reading }: StoredReceipt, entries: Entry[]): number | null {
  const [currency = "", ...others] = new Set(entries.map(({ line }) => line.currency));
  if (!reading?.total || others.length > 0 || (reading.currency ?? currency) !== currency) return null;
  const read = parseDecimal(reading.total, currencyOf(currency));
  return "minor" in read ? read.minor : null;
}

/** With no total to go by: different amounts, at one merchant on one day, under one upload. */
function looksLikeSplitBill(entries: Entry[], uploads: StoredReceipt[]): boolean {
  const count = (featureOf: (purchase: Purchase) => unknown): number =>
    new Set(entries.map(({ purchase }) => featureOf(purchase))).size;
  return (
    uploads.length === 1 &&
    count(({ merchant, date }) => `${date} ${merchant}`) === 1 &&
    count(({ claimed }) => claimed) === entries.length
  );
}

/** Files that stand behind more than they are worth. The others are noted as bills that were split. */
function repeatedReceipts(entries: Entry[], receipts: StoredReceipt[]): Clue[] {
  const uses = groupBy(
    entries.flatMap((entry) => entry.line.receiptIds.map((id) => ({ id, entry }))),
    ({ id }) => id,
  );
  return [...groupBy(receipts, ({ hash }) => hash)].flatMap(([hash, uploads]) => {
    const sharing = [...new Set(uploads.flatMap(({ id }) => uses.get(id) ?? []).map(({ entry }) => entry))];
    const [first, ...rest] = sharing;
    if (!first || rest.every(({ purchase }) => areSeparateCharges(first.purchase, purchase))) return [];
    // The parts of one card transaction can come to more than its receipt, by a tip or an exchange rate.
    if (sharing.every(({ line, partOf }) => line.cardLineId === first.line.cardLineId && partOf.size > 0))
      return [];
    const total = uploads.map((upload) => totalRead(upload, sharing)).find((read) => read !== null);
    if (total === undefined ? looksLikeSplitBill(sharing, uploads) : claimedBy(sharing) <= total) {
      for (const { partOf } of sharing) partOf.add(hash);
      return [];
    }
    return { evidence: phrase("The receipt for {merchant}", { merchant: first.line.merchant }) };
  });
}

function repeatedLines(entries: Entry[]): Clue[] {
  const earlier = new PurchaseIndex<Set<string>>();
  return entries.flatMap(({ line, purchase, partOf }) => {
    const bills = [...partOf];
    const isRepeat = earlier.sameAs(purchase).some((others) => {
      for (const other of others) if (!bills.some((bill) => other.has(bill))) return true;
      return false;
    });
    earlier.add(purchase, bills.join(), partOf);
    return isRepeat ? { evidence: describePurchase(line) } : [];
  });
}

/** The same purchase, journey or receipt twice in one request. One bill that is split over lines is not. */
export function findRepeatsWithin(
  lines: Line[],
  receipts: StoredReceipt[],
  cardLines: CardLinesFor,
): Finding[] {
  // An approver strikes a duplicate out by lowering it to zero.
  const entries = lines
    .filter((line) => businessOf(line) > 0)
    .map((line) => ({ line, purchase: purchaseOf(line, cardLines), partOf: new Set<string>() }));
  for (const [id, sharing] of groupBy(entries, ({ line }) => line.cardLineId ?? "")) {
    if (claimedBy(sharing) <= (cardLines.claimed.get(id)?.amount ?? 0))
      for (const { partOf } of sharing) partOf.add(id);
  }
  const clues = repeatedReceipts(entries, receipts);
  return toFinding("duplicate", [...repeatedLines(entries), ...clues], (what) =>
    phrase("{what}, is on this request more than once", { what }),
  );
}
