import { phrase } from "@/lib/language/phrase";
import { sql } from "@/lib/platform/database/database";
import { groupBy } from "@/lib/platform/group-by";
import { applies, asksAbout, type Facts, type Finding } from "@/lib/policy/core/facts";
import type { Policy } from "@/lib/policy/core/policy";
import type { Line } from "../graph/state";
import { DAYS_LATER } from "../model/card-line";
import { LIVE_STATUSES, type RequestRecord } from "../model/record";
import { merchantKey, spendKey } from "../model/spend-key";
import type { CardLinesFor } from "../store/claim-card-lines";
import type { StoredReceipt } from "../store/read-receipts";
import { type Clue, toFinding } from "./evidence";
import { describePurchase, isSamePurchase, type Purchase, priceKey, purchaseOf } from "./purchase";

const SPLIT_DAYS = 7;

interface Candidate extends Pick<RequestRecord, "kind" | "requesterId" | "preApprovalId" | "lines"> {
  before: RequestRecord | null;
  receipts: StoredReceipt[];
  cardLines: CardLinesFor;
  policy: Policy;
  facts: Facts;
}

type Other = Pick<RequestRecord, "kind" | "status"> & { requestId: string };
type OtherPurchase = Other & Purchase & Pick<Line, "amount">;
type OtherLine = OtherPurchase & { key: string; uncovered: number };
type Match = Clue & Other;

const isLive = ({ status }: Other): boolean => LIVE_STATUSES.includes(status);
const firstByte = (hash: string): number | undefined => Buffer.from(hash, "base64url")[0];
const dayOf = (date: string): number => Date.parse(date) / 86_400_000;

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

/** The requester's other lines at the same merchants, dated near these. */
function nearbyLines({ requesterId, lines, before, preApprovalId }: Candidate): Promise<OtherLine[]> {
  // OFFSET 0 keeps each look-up on its index, and the subqueries let one plan serve lists of any length.
  return sql<OtherLine>(
    `SELECT l."requestId", r.kind, r.status, l."spendKey" AS key, l.date::text, l.amount, l.claimed, l.currency,
       l.converted - l.covered AS uncovered, l.merchant, l."cardLineId", l.allowance IS NOT NULL AS "isAllowance",
       (SELECT card FROM card_line WHERE id = l."cardLineId") AS card,
       (SELECT statement FROM card_line WHERE id = l."cardLineId") AS statement
     FROM (SELECT key, min(date) AS first, max(date) AS last FROM unnest((SELECT $1::text[]), (SELECT $2::date[])) AS line (key, date) GROUP BY key) own,
       LATERAL (SELECT * FROM request_line WHERE "spendKey" = own.key
         AND date BETWEEN own.first - ${SPLIT_DAYS} AND own.last + ${SPLIT_DAYS} OFFSET 0) l,
       LATERAL (SELECT kind, status FROM request WHERE id = l."requestId" OFFSET 0) r
     WHERE l."requestId" <> ALL((SELECT $3::uuid[])::uuid[])`,
    [
      lines.map(({ merchant }) => spendKey(requesterId, merchant)),
      lines.map(({ date }) => date),
      [before?.id, preApprovalId].filter(Boolean),
    ],
  );
}

/** Anyone's other claims that have one of the same files. */
async function sameReceipts({ kind, lines, receipts, before }: Candidate): Promise<Match[]> {
  if (receipts.length === 0 || kind !== "claim") return [];
  const others = await sql<Other & { hash: string }>(
    `SELECT DISTINCT receipt.hash, link."requestId", r.kind, r.status
     FROM unnest($1::text[]) own (hash),
       LATERAL (SELECT id, hash FROM receipt WHERE hash = own.hash OFFSET 0) receipt,
       LATERAL (SELECT "requestId" FROM request_receipt WHERE "receiptId" = receipt.id AND attached OFFSET 0) link,
       LATERAL (SELECT kind, status FROM request WHERE id = link."requestId" OFFSET 0) r
     WHERE r.kind = 'claim' AND link."requestId" IS DISTINCT FROM $2::uuid`,
    [receipts.map(({ hash }) => hash), before?.id],
  );
  return others.map((other) => {
    const id = receipts.find(({ hash }) => hash === other.hash)?.id ?? "";
    const merchant = lines.find(({ receiptIds }) => receiptIds.includes(id))?.merchant ?? "";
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
  const typed =
    rows.length === 0
      ? []
      : await sql<OtherPurchase>(
          `SELECT l."requestId", r.kind, r.status, l.date::text, l.amount, l.claimed, l.currency, l.merchant, false AS "isAllowance"
     FROM request r, LATERAL (SELECT * FROM request_line WHERE "requestId" = r.id OFFSET 0) l
     WHERE r."requesterId" = $1 AND r.status = ANY($2) AND l."cardLineId" IS NULL AND l.allowance IS NULL AND EXISTS (
             SELECT FROM unnest($3::date[]) booked WHERE booked - l.date BETWEEN ${DAYS_LATER.least} AND ${DAYS_LATER.most})`,
          [requesterId, LIVE_STATUSES, [...new Set(rows.map(({ date }) => date))]],
        );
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

function sameLines({ kind, lines, cardLines }: Candidate, others: OtherPurchase[]): Match[] {
  // Another request's line counts as it was claimed, and as an approver left it.
  const comparable = others
    .filter((other) => other.kind === kind)
    .flatMap((other) =>
      [...new Set([other.claimed, other.amount])].map((claimed) => ({
        ...other,
        claimed,
        merchant: merchantKey(other.merchant),
      })),
    );
  const alike = groupBy(comparable, priceKey);
  return lines.flatMap((line) => {
    const purchase = purchaseOf(line, cardLines);
    const same = (alike.get(priceKey(purchase)) ?? []).filter((other) => isSamePurchase(purchase, other));
    const evidence = describePurchase(line);
    return [...new Map(same.map((other) => [other.requestId, other])).values()].map((other) => ({
      ...other,
      evidence,
      requestIds: [other.requestId],
    }));
  });
}

/** Some week at this merchant holds this request and another, and together they pass a rule's limit. */
function split({ policy, facts }: Candidate, own: Line[], others: OtherLine[]): Clue[] {
  const limits = policy.rules.filter((rule) => asksAbout([rule], "amount_over"));
  const mine = own.map((line) => ({ day: dayOf(line.date), amount: line.converted - line.covered }));
  const theirs = others
    .filter(isLive)
    .map(({ date, uncovered, requestId }) => ({ day: dayOf(date), amount: uncovered, requestId }));
  for (const start of new Set([...mine, ...theirs].map(({ day }) => day))) {
    const inWeek = ({ day, amount }: (typeof mine)[number]): boolean =>
      amount > 0 && day >= start && day <= start + SPLIT_DAYS;
    const [ours, rest] = [mine.filter(inWeek), theirs.filter(inWeek)];
    const amount = [...ours, ...rest].reduce((sum, part) => sum + part.amount, 0);
    if (ours.length > 0 && rest.length > 0 && limits.some((rule) => applies(rule, { ...facts, amount }))) {
      return [{ evidence: own[0]?.merchant ?? "", requestIds: rest.map(({ requestId }) => requestId) }];
    }
  }
  return [];
}

/** Duplicates, split purchases, and what was refused before. */
export async function findRepeats(candidate: Candidate): Promise<Finding[]> {
  const merchants = new Map<string, { own: Line[]; others: OtherLine[] }>();
  for (const line of candidate.lines) {
    const key = spendKey(candidate.requesterId, line.merchant);
    merchants.set(key, { own: [...(merchants.get(key)?.own ?? []), line], others: [] });
  }
  const nearby = await nearbyLines(candidate);
  for (const other of nearby) merchants.get(other.key)?.others.push(other);

  const seen = [...merchants.values()].filter(({ others }) => others.length > 0);
  const matches = [
    ...sameLines(candidate, [...nearby, ...(await otherSpellings(candidate))]),
    ...(await sameReceipts(candidate)),
  ];
  return [
    ...toFinding("duplicate", matches.filter(isLive), (what) =>
      phrase("{what}, is on another request too", { what }),
    ),
    ...toFinding(
      "refiled",
      matches.filter((match) => !isLive(match)),
      (what) => phrase("{what}, was on a request that was rejected or withdrawn", { what }),
    ),
    ...toFinding(
      "split_purchase",
      seen.flatMap(({ own, others }) => split(candidate, own, others)),
      (what) =>
        phrase("{what}, together with other requests there within {days} days, passes the limit", {
          what,
          days: SPLIT_DAYS,
        }),
    ),
  ];
}
