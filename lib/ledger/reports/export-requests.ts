import type { Line } from "@/lib/expenses/graph/state";
import { filtersSchema } from "@/lib/expenses/model/filters-schema";
import type { RequestRecord } from "@/lib/expenses/model/record";
import { filterRequests } from "@/lib/expenses/store/filter-requests";
import { downloadTable, type TableFormat } from "@/lib/intake/tables/download-table";
import { toDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import type { Download } from "@/lib/platform/download";
import { parseInput } from "@/lib/platform/input";

const REQUESTS_A_PAGE = 200;

/** What a line counts for in its budgets. A pre-approval's line no longer counts what claims have drawn from it. */
const BUDGETED = `CASE WHEN kind = 'pre_approval' THEN converted - (
    SELECT coalesce(sum((draw->>'amount')::bigint), 0)::bigint
    FROM request claim JOIN request_line drawn ON drawn."requestId" = claim.id, jsonb_array_elements(drawn.draws) draw
    WHERE claim."preApprovalId" = r.id AND claim.status NOT IN ('rejected', 'withdrawn') AND draw->>'lineId' = l.id::text)
  WHEN l.draws IS NULL THEN converted - covered ELSE converted END`;

type Row = Line &
  Pick<RequestRecord, "number" | "kind" | "title" | "status" | "outcome" | "requesterId"> & {
    requestId: string;
    departmentId: string | null;
    submittedAt: Date;
    receipts: number;
    budgeted: number;
  };

/** One row for each line. With a category or dates among the filters, only the lines that match them. */
export async function exportRequests(caller: Person, format: TableFormat, input: unknown): Promise<Download> {
  const filters = parseInput(filtersSchema, input);
  let directory = await loadDirectory();
  // A bad filter must be refused before the file begins.
  filterRequests(caller, directory, filters, 1);

  async function nextPage(last?: Row): Promise<Row[]> {
    const { requests, lineCondition, values } = filterRequests(
      caller,
      directory,
      filters,
      REQUESTS_A_PAGE,
      last?.number,
    );
    const rows = await sql<Row>(
      `SELECT r.id AS "requestId", number, kind, title, status, outcome, "requesterId", facts->>'departmentId' AS "departmentId", "submittedAt",
         l.date::text, merchant, "categoryId", note, "paidBy", amount, tax, l.currency, rate, converted, covered, cardinality("receiptIds") AS receipts,
         ${BUDGETED} AS budgeted
       FROM ${requests} r, LATERAL (SELECT * FROM request_line l WHERE "requestId" = r.id AND ${lineCondition} OFFSET 0) l
       ORDER BY number DESC, position`,
      values,
    );
    // Someone may have joined since the file began.
    directory = await loadDirectory();
    return rows;
  }
  const category = (row: Row): (typeof directory.categories)[number] | undefined =>
    directory.categories.find(({ id }) => id === row.categoryId);
  const { currency } = directory;
  return downloadTable<Row>(
    `requests-${today(directory.timeZone)}`,
    format,
    [
      ["Request", "number", (row) => row.number],
      ["Title", "text", (row) => row.title],
      ["Kind", "text", (row) => row.kind],
      ["Status", "text", (row) => row.status],
      ["Outcome", "text", (row) => row.outcome],
      ["Requester", "text", (row) => personOf(directory, row.requesterId).name],
      ["E-mail", "text", (row) => personOf(directory, row.requesterId).email],
      ["Department", "text", (row) => directory.departments.find(({ id }) => id === row.departmentId)?.name],
      ["Submitted", "date", (row) => today(directory.timeZone, row.submittedAt)],
      ["Date", "date", (row) => row.date],
      ["Merchant", "text", (row) => row.merchant],
      ["Category", "text", (row) => category(row)?.name],
      ["Account", "text", (row) => category(row)?.accountCode],
      ["Paid by", "text", (row) => row.paidBy],
      ["Amount", "any_currency", (row) => toDecimal(row.amount, currencyOf(row.currency))],
      [
        "Tax",
        "any_currency",
        (row) => (row.tax === null ? null : toDecimal(row.tax, currencyOf(row.currency))),
      ],
      ["Currency", "text", (row) => row.currency],
      ["Rate", "number", (row) => row.rate],
      [`Amount in ${currency.code}`, "amount", (row) => row.rate && toDecimal(row.converted, currency)],
      [`Pre-approved in ${currency.code}`, "amount", (row) => toDecimal(row.covered, currency)],
      ["Receipts", "number", (row) => row.receipts],
      ["Note", "text", (row) => row.note],
      ["Request id", "text", (row) => row.requestId],
      [`Counted in budgets in ${currency.code}`, "amount", (row) => toDecimal(row.budgeted, currency)],
    ],
    nextPage,
  );
}
