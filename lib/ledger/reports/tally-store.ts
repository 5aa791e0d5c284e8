import { DECISION_BANDS, DECISION_HOURS } from "@/lib/expenses/model/amount-bands";
import { isSpent, type RequestRecord } from "@/lib/expenses/model/record";
import type { Additions, RequestsChanged } from "@/lib/expenses/store/save-requests";
import type { CompanySettings } from "@/lib/org/company/directory";
import { today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";

const HOUR_MS = 3_600_000;
const SHARDS = 16;

/** Spending is keyed "category/department", by ids that may be empty. Decisions are keyed by their band. */
interface Tally {
  kind: "spending" | "decisions";
  month: string;
  key: string;
  value: number;
}

const monthOf = (date: string): string => `${date.slice(0, 7)}-01`;

function talliesOf({ timeZone }: CompanySettings, request: RequestRecord | null): Tally[] {
  if (!request) return [];
  const { facts, decidedAt, submittedAt } = request;
  const spending = (isSpent(request) ? request.lines : []).map(
    ({ date, categoryId, converted }): Tally => ({
      kind: "spending",
      month: monthOf(date),
      key: `${categoryId ?? ""}/${facts.departmentId ?? ""}`,
      value: converted,
    }),
  );
  if (!decidedAt) return spending;
  const hours = (Date.parse(decidedAt) - Date.parse(submittedAt)) / HOUR_MS;
  const key = DECISION_BANDS.find((band) => hours < (DECISION_HOURS[band][1] ?? Infinity)) ?? "longer";
  return [
    ...spending,
    { kind: "decisions", month: monthOf(today(timeZone, new Date(decidedAt))), key, value: 1 },
  ];
}

const ADD = `ON CONFLICT (kind, month, key, shard) DO UPDATE SET value = tally.value + excluded.value`;

/** Takes off what each request counted for, and adds what it counts for now. */
export function tallyRequests({ directory, changes }: RequestsChanged): Additions {
  const moved = changes.filter(({ before, after }) => before?.version !== after.version);
  const tallied = {
    statement: `INSERT INTO tally (kind, month, key, shard, value)
      SELECT kind, month, key, pg_backend_pid() % ${SHARDS}, sum(value) FROM json_populate_recordset(null::tally, $rows)
      GROUP BY 1, 2, 3 ORDER BY 1, 2, 3 ${ADD}`,
    rows: moved.flatMap(({ before, after }) => [
      ...talliesOf(directory, before).map((tally) => ({ ...tally, value: -tally.value })),
      ...talliesOf(directory, after),
    ]),
  };
  return { writes: { tallied } };
}

/** Gathers each total's shards into one row, so that reports read few. */
export async function foldTallies(): Promise<void> {
  await sql(`WITH gone AS (
      DELETE FROM tally WHERE ctid IN (SELECT ctid FROM tally WHERE shard >= 0 FOR UPDATE SKIP LOCKED) RETURNING *)
    INSERT INTO tally (kind, month, key, shard, value) SELECT kind, month, key, -1, sum(value) FROM gone GROUP BY 1, 2, 3 ${ADD}`);
}
