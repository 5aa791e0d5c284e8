import { allOf, phrase } from "@/lib/language";
import { parseDecimal } from "@/lib/money/amount";
import { sumOf } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { groupBy } from "@/lib/platform/group-by";
import type { Finding } from "@/lib/policy/core/facts";
import { forcesReview } from "@/lib/policy/core/findings";
import type { Policy } from "@/lib/policy/core/policy";
import type { Line } from "../graph/state";
import { isWithinTip } from "../model/tips";
import type { StoredReceipt } from "../store/read-receipts";
import { type Clue, priceOf, toFinding } from "./evidence";

function actsOnMismatch(policy: Policy): boolean {
  const conditions = policy.rules.flatMap((rule) => rule.conditions);
  return (
    forcesReview(policy, "receipt_mismatch") ||
    conditions.some((c) => c.kind === "finding" && c.oneOf.includes("receipt_mismatch"))
  );
}

/** Lines that share their receipts, such as one bill split over two categories, are compared as one. */
function compare(lines: Line[], receipts: StoredReceipt[]): Clue[] {
  const [{ merchant, currency }] = lines as [Line];
  const signed = sumOf(lines, (line) => line.claimed);
  const claimed = Math.abs(signed);
  const readings = receipts.flatMap(({ reading }) =>
    reading?.total ? { ...reading, total: reading.total } : [],
  );
  if (readings.length < receipts.length) return [];
  const totals = readings.map((reading) => {
    const read = parseDecimal(reading.total.replace("-", ""), currencyOf(currency));
    // A refund's slip may print its amount with no sign, but a credit note is never money spent.
    const sign = signed > 0 && reading.total.startsWith("-") ? -1 : 1;
    return "minor" in read && (reading.currency ?? currency) === currency ? sign * read.minor : Number.NaN;
  });
  if (totals.includes(claimed) || totals.reduce((sum, total) => sum + total) === claimed) return [];
  // The bank vouches for a charge, which may have a tip on top, or have been converted from the receipt's currency.
  const isForeign = readings.some((reading) => (reading.currency ?? currency) !== currency);
  if (
    lines.every(({ cardLineId }) => cardLineId) &&
    (isForeign || totals.some((total) => isWithinTip(total, claimed)))
  )
    return [];
  const shown = allOf(
    readings.map((read) => (read.currency ? { amount: read.total, currency: read.currency } : read.total)),
  );
  return [
    {
      evidence: phrase("{merchant} claims {amount}, and its receipt reads {shown}", {
        merchant,
        amount: priceOf({ amount: claimed, currency }),
        shown,
      }),
    },
  ];
}

export function findMismatches(policy: Policy, lines: Line[], receipts: StoredReceipt[]): Finding[] {
  const byId = new Map(receipts.map((receipt) => [receipt.id, receipt]));
  const groups = groupBy(
    lines.filter(({ receiptIds }) => receiptIds.length > 0),
    ({ currency, receiptIds }) => `${currency} ${receiptIds.toSorted()}`,
  );
  const clues = [...groups.values()].flatMap((group) => {
    const [{ merchant, receiptIds }] = group;
    const attached = receiptIds.flatMap((id) => byId.get(id) ?? []);
    // Otherwise submitting quickly would be a way round the policy.
    if (actsOnMismatch(policy) && attached.some(({ readingStatus }) => readingStatus === "pending")) {
      return [
        {
          evidence: phrase("The receipt for {merchant} had not been read yet, so it could not be compared", {
            merchant,
          }),
        },
      ];
    }
    return compare(group, attached);
  });
  return toFinding("receipt_mismatch", clues);
}
