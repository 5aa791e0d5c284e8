import { phrase } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { groupBy } from "@/lib/platform/group-by";
import { applies, asksAbout, type Finding } from "@/lib/policy/core/facts";
import type { Line } from "../graph/state";
import { isLive } from "../model/record";
import { merchantKey, spendKey } from "../model/spend-key";
import type { StoredReceipt } from "../store/read-receipts";
import { type Clue, MOST_LINKED, toFinding } from "./evidence";
import { dayOf, describePurchase, purchaseOf } from "./purchase";
import { PurchaseIndex } from "./purchase-index";
import {
  type Candidate,
  type Other,
  type OtherLine,
  type OtherPurchase,
  SPLIT_DAYS,
  selectClaimsWithReceipts,
  selectTypedLinesNear,
} from "./store";

type Match = Clue & Other;

const DAYS_OF_WEEK = Array.from({ length: SPLIT_DAYS + 1 }, (_, index) => index);

const firstByte = (hash: string): number | undefined => Buffer.from(hash, "base64url")[0];

/** By a hash's first byte, so that a request of 500 lines cannot fill PostgreSQL's table of locks. */
export function repeatLocks(
  { requesterId, lines }: { requesterId: string; lines: Pick<Line, "merchant">[] },
  receipts: StoredReceipt[],
): string[] {
  return [
    ...lines.map(({ merchant }) => `merchant ${requesterId} ${firstByte(spendKey(requesterId, merchant))}`),
    ...receipts.map(({ hash }) => `receipt ${firstByte(hash)}`),
  ];
}

/** Anyone's other claims that have one of the same files. */
async function sameReceipts({ kind, lines, receipts, before }: Candidate): Promise<Match[]> {
  if (receipts.length === 0 || kind !== "claim") return [];
  const others = await selectClaimsWithReceipts(receipts, before);
  const uploads = groupBy(receipts, ({ hash }) => hash);
  const merchants = new Map(
    lines.toReversed().flatMap(({ receiptIds, merchant }) => receiptIds.map((id) => [id, merchant])),
  );
  return others.map((other) => {
    const merchant = merchants.get(uploads.get(other.hash)?.[0].id ?? "") ?? "";
    return {
      ...other,
      evidence: phrase("The receipt for {merchant}", { merchant }),
      requestIds: [other.requestId],
    };
  });
}

/** Typed lines against card transactions and the other way round, whose merchants' names need not match. */
async function otherSpellings({ requesterId, before, cardLines }: Candidate): Promise<OtherPurchase[]> {
  const rows = [...cardLines.claimed.values()];
  const typed = rows.length === 0 ? [] : await selectTypedLinesNear(requesterId, rows);
  // Only a live claim holds a card transaction.
  const held = cardLines.alike.flatMap(({ id, requestId, ...row }): OtherPurchase[] =>
    requestId
      ? [
          {
            ...row,
            requestId,
            cardLineId: id,
            claimed: row.amount,
            isAllowance: false,
            kind: "claim",
            status: "pending",
          },
        ]
      : [],
  );
  return [...typed, ...held].filter(({ requestId }) => requestId !== before?.id);
}

/** One clue for each line that is on other requests, which links to the first few of them. */
function sameLines({ kind, lines, cardLines }: Candidate, others: OtherPurchase[]): Clue[] {
  if (others.length === 0) return [];
  const index = new PurchaseIndex<{ place: number; requestId: string }>();
  for (const [place, other] of others.entries()) {
    if (other.kind !== kind) continue;
    const { requestId } = other;
    // Another request's line counts as it was claimed, and as an approver left it.
    for (const claimed of new Set([other.claimed, other.amount]))
      index.add({ ...other, claimed, merchant: merchantKey(other.merchant) }, requestId, {
        place,
        requestId,
      });
  }
  return lines.flatMap((line) => {
    const same = [];
    for (const matches of index.sameAs(purchaseOf(line, cardLines))) {
      let taken = 0;
      for (const match of matches) {
        same.push(match);
        if (++taken === MOST_LINKED) break;
      }
    }
    const requestIds = same.sort((one, other) => one.place - other.place).map(({ requestId }) => requestId);
    return same.length > 0 ? { evidence: describePurchase(line), requestIds } : [];
  });
}

/** Some week at this merchant holds this request and another, and together they pass a rule's limit. */
function split({ policy, facts }: Candidate, own: Line[], others: OtherLine[]): Clue[] {
  if (others.length === 0) return [];
  const limits = policy.rules.filter((rule) => asksAbout([rule], "amount_over"));
  const mine = own.map((line) => ({ day: dayOf(line.date), amount: line.converted - line.covered }));
  const theirs = others
    .filter(isLive)
    .map(({ date, uncovered, requestId }) => ({ day: dayOf(date), amount: uncovered, requestId }));
  type Part = (typeof mine)[number];
  const weeklyTotal = (parts: Part[]): ((start: number) => number) => {
    const byDay = new Map<number, number>();
    for (const { day, amount } of parts) byDay.set(day, (byDay.get(day) ?? 0) + Math.max(amount, 0));
    return (start) => sumOf(DAYS_OF_WEEK, (later) => byDay.get(start + later) ?? 0);
  };
  const [ours, rest] = [weeklyTotal(mine), weeklyTotal(theirs)];
  for (const start of new Set([...mine, ...theirs].map(({ day }) => day))) {
    const amount = ours(start) + rest(start);
    if (ours(start) > 0 && rest(start) > 0 && limits.some((rule) => applies(rule, { ...facts, amount }))) {
      const inWeek = theirs.filter(
        ({ day, amount }) => amount > 0 && day >= start && day <= start + SPLIT_DAYS,
      );
      return [{ evidence: own[0]?.merchant ?? "", requestIds: inWeek.map(({ requestId }) => requestId) }];
    }
  }
  return [];
}

/** Duplicates, split purchases, and what was refused before. */
export async function findRepeats(candidate: Candidate): Promise<Finding[]> {
  const own = groupBy(candidate.lines, ({ merchant }) => spendKey(candidate.requesterId, merchant));
  const nearby = candidate.nearby.filter(({ key }) => own.has(key));
  const nearbyAt = groupBy(nearby, ({ key }) => key);
  const others = [...nearby, ...(await otherSpellings(candidate))];
  const receipts = await sameReceipts(candidate);
  const repeats = (isWanted: (other: Other) => boolean): Clue[] => [
    ...sameLines(candidate, others.filter(isWanted)),
    ...receipts.filter(isWanted),
  ];
  return [
    ...toFinding("duplicate", repeats(isLive), (what) =>
      phrase("{what}, is on another request too", { what }),
    ),
    ...toFinding(
      "refiled",
      repeats((other) => !isLive(other)),
      (what) => phrase("{what}, was on a request that was rejected or withdrawn", { what }),
    ),
    ...toFinding(
      "split_purchase",
      [...own].flatMap(([key, lines]) => split(candidate, lines, nearbyAt.get(key) ?? [])),
      (what) =>
        phrase("{what}, together with other requests there within {days} days, passes the limit", {
          what,
          days: SPLIT_DAYS,
        }),
    ),
  ];
}
