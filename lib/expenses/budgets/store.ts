import type { Budget } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";
import { LIVE_STATUSES } from "../model/record";
import type { Spend } from "./charges";

/** Whether the line `l` of the live request `r` counts in budgets, as `chargesOf` has it. */
export const COUNTS_IN_BUDGETS = `(l.converted >= 0 OR r.status IN ('approved', 'paid') AND (l."cardLineId" IS NOT NULL OR NOT r.automatic))`;

/** What has been spent under a budget, less what its running totals hold. One statement reads both at one moment. */
export function selectUncounted({ id, departmentId, categoryId }: Budget): Promise<Spend[]> {
  return sql(
    `SELECT s."departmentId", s."categoryId", to_char(s.date, 'YYYY-MM-01') AS date, sum(s.amount)::bigint AS amount
     FROM request_line l JOIN request r ON r.id = l."requestId", LATERAL (
       SELECT r.facts->>'departmentId' AS "departmentId", l."categoryId", l.date,
         CASE WHEN l.draws IS NULL THEN l.converted - l.covered ELSE l.converted END AS amount
       UNION ALL SELECT d."departmentId", d."categoryId", d.date, -d.amount
       FROM jsonb_to_recordset(l.draws) d ("departmentId" text, "categoryId" uuid, date date, amount bigint)) s
     WHERE r.status = ANY($1) AND ${COUNTS_IN_BUDGETS} GROUP BY 1, 2, 3
     UNION ALL SELECT $3::text, $4::uuid, "startsOn"::text, -amount FROM budget_use WHERE "budgetId" = $2`,
    [LIVE_STATUSES, id, departmentId, categoryId],
  );
}
