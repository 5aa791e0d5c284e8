import { z } from "zod";
import { seesAllInterrupts } from "@/lib/agents/record";
import { IS_LONE_RECEIPT } from "@/lib/expenses/unfiled/store";
import type { Person } from "@/lib/org/company/directory";
import { canOversee } from "@/lib/org/company/permissions";
import { lookUp, sql } from "@/lib/platform/database/database";
import type { NotificationView, UnsentInvitation } from "./schema";

export const countsSchema = z.object({
  cards: z.int(),
  questions: z.int().meta({ description: "Agents' questions, which `cards` leaves out" }),
  seesAgents: z.boolean().meta({ description: "You may see at least one such question, waiting or not" }),
  sentBack: z.int(),
  unfiled: z.int().meta({ description: "Card transactions and receipts in Unfiled. A matched pair is one" }),
  stuck: z.int(),
  unread: z
    .int()
    .meta({ description: "Unread notifications, but for those of requests that `cards` counts" }),
});

export type Counts = z.output<typeof countsSchema>;

// Counting stops here, so that it costs the same however long a queue grows.
const MOST_COUNTED = 1000;
const MOST_UNREAD = 100;

/** What waits on the caller: cards to decide, own requests to revise and, for overseers, stuck requests. */
export async function countWaiting(caller: Person): Promise<Counts> {
  const count = (rows: string): string =>
    `(SELECT count(*) FROM (SELECT FROM ${rows} LIMIT ${MOST_COUNTED}) counted)`;
  const [counts] = await lookUp<Counts>(
    `SELECT ${count(`card WHERE "personId" = $1 AND open`)} AS cards,
       ${count(`interrupt_card WHERE "personId" = $1 AND open`)} AS questions,
       EXISTS (SELECT FROM interrupt_card WHERE "personId" = $1) OR EXISTS (SELECT FROM interrupt WHERE "ownerId" = $1)
         OR ($3 AND EXISTS (SELECT FROM interrupt)) AS "seesAgents",
       ${count(`request WHERE "requesterId" = $1 AND status = 'changes_requested'`)} AS "sentBack",
       ${count("request WHERE $2 AND stuck")} AS stuck,
       ${count(`card_line WHERE "personId" = $1 AND open`)} + ${count(`receipt r WHERE "ownerId" = $1 AND ${IS_LONE_RECEIPT}`)} AS unfiled,
       (SELECT count(*) FROM ${newest("true", MOST_UNREAD)} WHERE NOT read AND n.kind NOT IN ('card', 'reminder', 'agent_card', 'agent_reminder') AND NOT ${SETTLED}) AS unread`,
    [caller.id, canOversee(caller), seesAllInterrupts(caller)],
  );
  return counts as Counts;
}

/** Whether the notification `n`, of the request `r`, asks or tells something that no longer holds. */
const SETTLED = `CASE WHEN n.kind IN ('card', 'reminder') THEN NOT EXISTS (
    SELECT FROM card WHERE "requestId" = r.id AND "personId" = n."personId" AND open)
  WHEN n.kind = 'agent_stuck' THEN EXISTS (SELECT FROM interrupt_card WHERE "interruptId" = n."interruptId" AND open)
    OR EXISTS (SELECT FROM interrupt WHERE id = n."interruptId" AND status <> 'pending')
  WHEN n."interruptId" IS NOT NULL THEN NOT EXISTS (
    SELECT FROM interrupt_card WHERE "interruptId" = n."interruptId" AND "personId" = n."personId" AND open)
  WHEN n.kind = 'paid' THEN r.status <> 'paid'
  WHEN n.kind = 'payment_undone' THEN r.status <> 'approved'
  WHEN n.kind = 'question' THEN r.status <> 'changes_requested'
  WHEN n.kind = 'approved' THEN r.status NOT IN ('approved', 'paid') OR r.total <> n.total
  WHEN n.kind IN ('bank_missing', 'bank_returned') THEN EXISTS (
    SELECT FROM bank_account a WHERE a."personId" = n."personId" AND a."changedAt" >= n.at)
  WHEN n.kind = 'rejected' THEN r.status <> 'rejected' ELSE false END`;

/** The total that was last asked for, where an approver then lowered it. */
const CUT_FROM = `CASE WHEN n.kind = 'approved' AND NOT r.automatic THEN (
  SELECT asked FROM (SELECT (data->>'total')::bigint AS asked FROM event WHERE "requestId" = r.id AND at <= n.at
    AND type IN ('submitted', 'resubmit', 'set_rate', 'rate_corrected') ORDER BY seq DESC LIMIT 1) latest
  WHERE asked > n.total) END`;

const newest = (where: string, limit: number): string =>
  `(SELECT * FROM notification WHERE "personId" = $1 AND ${where} ORDER BY id DESC LIMIT ${limit}) n
   LEFT JOIN LATERAL (SELECT * FROM request WHERE id = n."requestId" OFFSET 0) r ON true`;

type NotificationRow = Pick<NotificationView, "id" | "kind" | "detail" | "read" | "interrupt"> & {
  requestId: string | null;
  actorId: string | null;
  total: number | null;
  cutFrom: number | null;
  at: Date;
  settled: boolean;
  number: number;
  version: number;
  title: string;
  requesterId: string;
};

export type NotificationFilter = { ids: string[] } | { beforeId: string | null };

export function selectNotifications(
  personId: string,
  filter: NotificationFilter,
  limit: number,
): Promise<NotificationRow[]> {
  const where = "ids" in filter ? "id = ANY($2)" : "($2::uuid IS NULL OR id < $2)";
  return sql(
    `SELECT n.*, ${SETTLED} AS settled, ${CUT_FROM} AS "cutFrom", number, version, title, "requesterId",
       (SELECT json_build_object('id', id, 'agent', agent, 'title', title) FROM interrupt WHERE id = n."interruptId") AS interrupt
     FROM ${newest(where, limit)} ORDER BY n.id DESC`,
    [personId, ...Object.values(filter)],
  );
}

/** Returns the notifications that wait for a digest, and marks them as no longer waiting. */
export function takeDigestNotifications(): Promise<{ id: string; personId: string }[]> {
  return sql(`UPDATE notification SET "inDigest" = false WHERE "inDigest" RETURNING id, "personId"`);
}

export interface Payee {
  id: string;
  /** The number of the payout whose payment to them has just come back. */
  returnedIn: number | null;
}

/** Those who still have the details of the returned payment, and those who have none and have not been asked. */
export async function selectPayeesToAsk(payees: Payee[]): Promise<(Payee & { hasAccount: boolean })[]> {
  if (payees.length === 0) return [];
  return sql(
    `SELECT p.*, a."personId" IS NOT NULL AS "hasAccount"
     FROM json_to_recordset($1) p(id uuid, "returnedIn" int) LEFT JOIN bank_account a ON a."personId" = p.id
     WHERE CASE WHEN a."personId" IS NOT NULL
       THEN a."changedAt" <= (SELECT "createdAt" FROM payout WHERE number = "returnedIn")
       ELSE "returnedIn" IS NOT NULL OR 'bank_missing' IS DISTINCT FROM (
         SELECT kind FROM notification n WHERE n."personId" = p.id AND kind IN ('bank_missing', 'bank_changed')
         ORDER BY n.id DESC LIMIT 1) END`,
    [JSON.stringify(payees)],
  );
}

/** Leaves out those whom another command is asking right now. It never waits, so it cannot deadlock. */
export async function tryLockAsking(payees: Payee[]): Promise<Payee[]> {
  if (payees.length === 0) return [];
  return sql(
    `SELECT * FROM json_to_recordset($1) p(id uuid, "returnedIn" int)
     WHERE pg_try_advisory_xact_lock(hashtextextended('bank details of ' || id, 0))`,
    [JSON.stringify(payees)],
  );
}

export function selectUnsentMailToInvitees(): Promise<
  (UnsentInvitation & { id: string; sealed: Uint8Array })[]
> {
  return sql(
    `SELECT d.id, d.sealed, d.error, p.email FROM delivery d JOIN person p ON p.email = d.target
     WHERE d.channel = 'mail' AND d.sealed IS NOT NULL AND NOT p.joined ORDER BY p.email`,
  );
}
