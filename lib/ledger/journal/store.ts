import { sumOf } from "@/lib/money/arithmetic";
import { sql } from "@/lib/platform/database/database";
import { firstByLines } from "@/lib/platform/database/page-by-lines";
import { modelColumns, type Write, writeTogether } from "@/lib/platform/database/write-together";
import { Prisma } from "@/prisma/generated/client";
import type { JournalEntry, Posting } from "./postings";

/** By kind of running total, the keys that a row of `posting` counts under. Spending's is "category/department", by ids that may be empty. */
export const KEYS_OF_POSTING = {
  spending: `SELECT concat("categoryId", '/', "departmentId")`,
  person: `SELECT "personId"::text`,
  merchant: "SELECT coalesce(merchant, '')",
  field: "SELECT key || '/' || value FROM jsonb_each_text(fields)",
};

export type TallyKind = keyof typeof KEYS_OF_POSTING;

export const TALLY_KEYS = `LATERAL (${Object.entries(KEYS_OF_POSTING)
  .map(([kind, keys]) => `SELECT '${kind}', * FROM (${keys}) keys`)
  .join(" UNION ALL ")}) k (kind, key)`;

/** A total is spread over this many rows, so that commands do not queue for one. */
export const OWN_SHARD = "pg_backend_pid() % 16";
export const ADD_TO_TALLY =
  "ON CONFLICT (kind, month, key, shard) DO UPDATE SET value = tally.value + excluded.value";

const DETAILS = modelColumns(Prisma.PostingScalarFieldEnum, "entryId", "position", "date", "amount").map(
  (column) => `p."${column}"`,
);
const ENTRY_COLUMNS = modelColumns(Prisma.JournalEntryScalarFieldEnum, "id").map((column) => `"${column}"`);

/** Writes entries with their postings, and adds those to the running totals. */
export function journalWrite(entries: JournalEntry[]): Write {
  const rows = entries
    .map((entry) => ({ ...entry, postings: entry.postings.filter(({ amount }) => amount !== 0) }))
    .filter(({ postings }) => postings.length > 0);
  for (const { memo, postings } of rows)
    if (sumOf(postings, ({ amount }) => amount) !== 0)
      throw new RangeError(`The entry "${memo}" does not balance.`);
  return {
    rows,
    statement: `SELECT nextval('journal_entry_id_seq') AS number, entry, (json_populate_record(null::journal_entry, entry)).*
      FROM json_array_elements($rows) entry`,
    followedBy: {
      entered: `INSERT INTO journal_entry (id, ${ENTRY_COLUMNS}) SELECT number, ${ENTRY_COLUMNS} FROM booked`,
      posted: `INSERT INTO posting ("entryId", position, date, amount, ${DETAILS.join().replaceAll("p.", "")})
        SELECT number, ordinality, booked.date, amount, ${DETAILS}
        FROM booked, json_populate_recordset(null::posting, entry->'postings') WITH ORDINALITY p RETURNING *`,
      summed: `INSERT INTO tally (kind, month, key, shard, value)
        SELECT kind, date_trunc('month', date)::date, key, ${OWN_SHARD}, sum(amount) FROM posted, ${TALLY_KEYS}
        WHERE "isSpending" GROUP BY 1, 2, 3 ORDER BY 1, 2, 3 ${ADD_TO_TALLY}`,
    },
  };
}

export function book(entries: JournalEntry[]): Promise<void> {
  return writeTogether({ booked: journalWrite(entries) });
}

export type Dated = Posting & { date: string; paymentId?: string | null };

/** What is left of the chosen postings once reversals are taken off, each with the day and in the order of its last booking. */
async function selectNet(where: string, values: unknown[]): Promise<Dated[]> {
  const rows = await sql<{ posting: Dated }>(
    `SELECT to_json(net) AS posting FROM (
       SELECT ${DETAILS}, e."paymentId", sum(amount) AS amount, (array_agg(p.date ORDER BY "entryId" DESC))[1] AS date
       FROM posting p JOIN journal_entry e ON e.id = "entryId"
       WHERE ${where} GROUP BY ${DETAILS}, e."paymentId" HAVING sum(amount) <> 0 ORDER BY max(ARRAY["entryId", position])) net`,
    values,
  );
  return rows.map(({ posting }) => posting);
}

/** How these claims' approvals stand in the books. */
export function selectStandingPostings(requestIds: string[]): Promise<Dated[]> {
  return selectNet(
    `p."requestId" = ANY($1) AND e.kind IN ('expense', 'reversal') AND e."paymentId" IS NULL`,
    [requestIds],
  );
}

/** The cost that corrections to a payment have added. */
export function selectCorrectionCosts(paymentId: string): Promise<Dated[]> {
  return selectNet(`e."paymentId" = $1 AND e.kind = 'correction' AND "isSpending"`, [paymentId]);
}

/** The cost that corrections have added to a claim, and that no return has taken off again. */
export function selectCorrectionsOf(requestId: string): Promise<Dated[]> {
  return selectNet(`p."requestId" = $1 AND e.kind IN ('correction', 'return') AND "isSpending"`, [requestId]);
}

/** The entries of a batch, or of the days after `after` through `through`. */
export type Span = { number?: number; after: string | null; through: string };

/** The condition on a `journal_entry e`, for the values $1 and $2. */
function within({ number, after, through }: Span): [condition: string, values: unknown[]] {
  return after === null
    ? [`e."batchNumber" = $1 AND e.date <= $2`, [number, through]]
    : [`e.date > $1 AND e.date <= $2 AND e."batchNumber" IS NULL`, [after, through]];
}

export interface AccountSum {
  account: string;
  isSpending: boolean;
  debit: number;
  credit: number;
}

/** Debits and credits by account, where each entry counts an account once, as its file does. */
export function sumByAccount(span: Span): Promise<AccountSum[]> {
  const [condition, values] = within(span);
  return sql(
    `SELECT account, "isSpending", sum(greatest(amount, 0))::bigint AS debit, sum(greatest(-amount, 0))::bigint AS credit FROM (
       SELECT account, "isSpending", sum(amount) AS amount FROM journal_entry e JOIN posting ON "entryId" = e.id
       WHERE ${condition} GROUP BY e.id, 1, 2) each GROUP BY 1, 2`,
    values,
  );
}

export async function countEntries(span: Span, most?: number): Promise<number> {
  const [condition, values] = within(span);
  const [row] = await sql<{ count: number }>(
    `SELECT count(*) FROM (SELECT FROM journal_entry e WHERE ${condition} LIMIT ${most ?? "ALL"}) counted`,
    values,
  );
  return row?.count ?? 0;
}

export async function selectLastEntryId(): Promise<number> {
  return (await sql<{ id: number | null }>("SELECT max(id) AS id FROM journal_entry"))[0]?.id ?? 0;
}

/** Of the entries in these days with ids in a range: how many there are, and which of these expense accounts they use. */
export async function surveyEntries(
  span: Span,
  [afterId, throughId]: [number, number],
  accounts: string[],
): Promise<{ count: number; accounts: string[] }> {
  const [condition, values] = within(span);
  // The ids are written out, since the best plan for a few entries is the worst for all of them.
  const ids = `BETWEEN ${afterId + 1} AND ${throughId}`;
  const [row] = await sql<{ count: number; accounts: string[] }>(
    `SELECT (SELECT count(*) FROM journal_entry e WHERE ${condition} AND id ${ids}),
       ARRAY(SELECT DISTINCT account FROM posting WHERE cardinality($3::text[]) > 0
         AND "entryId" ${ids} AND "isSpending" AND date > $1 AND date <= $2 AND account = ANY($3)) AS accounts`,
    [...values, accounts],
  );
  return row ?? { count: 0, accounts: [] };
}

/** Those of these expense accounts that have postings in these days. */
export async function selectAccountsInUse(accounts: string[], { after, through }: Span): Promise<string[]> {
  const rows = await sql<{ account: string }>(
    `SELECT DISTINCT account FROM posting WHERE "isSpending" AND date > $2 AND date <= $3 AND account = ANY($1)`,
    [accounts, after, through],
  );
  return rows.map(({ account }) => account);
}

export type StoredEntry = Omit<JournalEntry, "postings"> & {
  id: number;
  requestNumber: number | null;
  postings: (Posting & { position: number })[];
};

/** The entries that follow `last`. A batch from 0.1.0 has them in the order that they were made, and any other by day. */
export function selectEntries(
  span: Span,
  last: Pick<StoredEntry, "date" | "id"> | undefined,
  limit: number,
  withNext = false,
): Promise<StoredEntry[]> {
  const [condition, values] = within(span);
  const [order, key] =
    span.after === null
      ? ["e.id", [last?.id ?? 0]]
      : ["e.date, e.id", [last?.date ?? "-infinity", last?.id ?? 0]];
  const page = firstByLines("e.*", {
    rows: `(SELECT * FROM journal_entry e WHERE ${condition} AND (${order}) > (${key.map((_, index) => `$${index + 3}`)})
      ORDER BY ${order} LIMIT ${limit}) e`,
    lines: `(SELECT max(position) FROM posting WHERE "entryId" = e.id)`,
    order,
    withNext,
  });
  return sql(
    `SELECT id, kind, date::text, person, memo, "requestId", (SELECT number FROM request WHERE id = e."requestId") AS "requestNumber",
       (SELECT json_agg(p ORDER BY position) FROM posting p WHERE "entryId" = e.id) AS postings
          FROM ${page} e ORDER BY ${order}`,
    [...values, ...key],
  );
}
