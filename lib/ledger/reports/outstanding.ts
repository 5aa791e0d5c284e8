import { downloadTable, type TableFormat } from "@/lib/intake/tables/download-table";
import { toDecimal, toMoney } from "@/lib/money/amount";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { sql } from "@/lib/platform/database/database";
import type { Download } from "@/lib/platform/download";
import { parseInput } from "@/lib/platform/input";
import { type Outstanding, outstandingQuery } from "./schema";

const PAGE_SIZE = 2000;
const END_OF_DAY = "($1::date + 1)::timestamp AT TIME ZONE $2";

// The upgrade from 0.1.0 took what had been paid by hand off some claims. A journal entry dates that, and no event.
const OWED = `CASE WHEN r."paidByHand" > 0 THEN least(s.owed,
    (SELECT sum(converted) FROM request_line WHERE "requestId" = r.id AND "paidBy" = 'employee')::bigint
    - (SELECT (postings->'payable')::bigint FROM journal_entry WHERE "requestId" = r.id AND kind = 'correction' AND date <= $1))
  ELSE s.owed END`;

/** Each claim that was open when a day ended, as its history has it. Later events cannot change that. */
const OUTSTANDING = `SELECT number, title, "requesterId", ("submittedAt" AT TIME ZONE $2)::date::text AS submitted,
    CASE WHEN s.status = 'approved' THEN 'unpaid' ELSE 'pending' END AS state,
    CASE WHEN s.status = 'approved' THEN ${OWED} ELSE s.total END AS amount
  FROM request r,
    LATERAL (SELECT data->'standing' AS standing FROM event
      WHERE "requestId" = r.id AND at < ${END_OF_DAY} AND data ? 'standing' ORDER BY seq DESC LIMIT 1) e,
    jsonb_to_record(e.standing) s (status text, total bigint, owed bigint)
  WHERE kind = 'claim' AND "submittedAt" < ${END_OF_DAY} AND ("settledAt" IS NULL OR "settledAt" >= ${END_OF_DAY})
    AND (s.owed > 0 OR s.status IN ('pending', 'changes_requested'))`;

interface Row {
  number: number;
  title: string;
  requesterId: string;
  submitted: string;
  state: "pending" | "unpaid";
  amount: number;
}

export async function getOutstanding(caller: Person, input: unknown): Promise<Outstanding> {
  requireOverseer(caller);
  const { date } = parseInput(outstandingQuery, input);
  const { timeZone, currency } = await loadDirectory();
  const rows = await sql<Pick<Row, "state" | "amount"> & { count: number }>(
    `SELECT state, count(*), sum(amount)::bigint AS amount FROM (${OUTSTANDING}) o GROUP BY 1`,
    [date, timeZone],
  );
  const heap = (wanted: Row["state"]): Outstanding["pending"] => {
    const { count = 0, amount = 0 } = rows.find(({ state }) => state === wanted) ?? {};
    return { count, total: toMoney(amount, currency) };
  };
  return { date, pending: heap("pending"), unpaid: heap("unpaid") };
}

export async function exportOutstanding(
  caller: Person,
  format: TableFormat,
  input: unknown,
): Promise<Download> {
  requireOverseer(caller);
  const { date } = parseInput(outstandingQuery, input);
  const directory = await loadDirectory();
  return downloadTable<Row>(
    `outstanding-${date}`,
    format,
    [
      ["Request", "number", (row) => row.number],
      ["Title", "text", (row) => row.title],
      ["Requester", "text", (row) => personOf(directory, row.requesterId).name],
      ["Submitted", "date", (row) => row.submitted],
      ["State", "text", (row) => row.state],
      ["Amount", "amount", (row) => toDecimal(row.amount, directory.currency)],
      ["Currency", "text", () => directory.currency.code],
    ],
    (last) =>
      sql<Row>(`${OUTSTANDING} AND number > $3 ORDER BY number LIMIT ${PAGE_SIZE}`, [
        date,
        directory.timeZone,
        last?.number ?? 0,
      ]),
  );
}
