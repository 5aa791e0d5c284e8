import { z } from "zod";
import { dayKeySchema } from "@/lib/expenses/cards/store";
import { downloadTable, type TableFormat } from "@/lib/intake/tables/download-table";
import { say } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { type Directory, type Lists, nameIn, type Person, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { addDays } from "@/lib/platform/clock";
import { countFitting } from "@/lib/platform/database/page-by-lines";
import type { Download } from "@/lib/platform/download";
import { calendarDate, parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { type Chart, chartOf, ledgerAccounts, sharedCodes } from "./accounts";
import { type AccrualRow, selectAccruals, sumAccruals } from "./accruals-store";
import { expensesIn, missingCodes, openSpan } from "./batches";
import { type Accrual, type Closing, closingQuery, type EntryView } from "./schema";
import { countEntries, type Span, selectEntries, sumByAccount } from "./store";

const ACCRUALS_A_PAGE = 2000;

async function readClosing(
  caller: Person,
  input: unknown,
): Promise<{ directory: Directory; span: Span; chart: Chart; cursor?: string; limit: number }> {
  requireOverseer(caller);
  const { through, ...page } = parseInput(closingQuery, input);
  const directory = await loadDirectory();
  return {
    directory,
    span: openSpan(directory, through),
    chart: chartOf(directory, await ledgerAccounts(), say),
    ...page,
  };
}

/** What closing through a day would take, and what is still open by then. It changes nothing. */
export async function previewClosing(caller: Person, input: unknown): Promise<Closing> {
  const { directory, span, chart } = await readClosing(caller, input);
  const sums = await sumByAccount(span);
  const accrued = await sumAccruals(span.through);
  const stillOpen = (isFiled: boolean): Closing["waiting"] => {
    const own = accrued.filter((sum) => sum.isFiled === isFiled);
    return {
      count: own.find(({ currency }) => !currency)?.count ?? 0,
      totals: own.flatMap(({ currency, amount }) => (currency ? toMoney(amount, currencyOf(currency)) : [])),
    };
  };
  return {
    from: directory.closedThrough && addDays(directory.closedThrough, 1),
    through: span.through,
    entryCount: await countEntries(span),
    expenses: toMoney(expensesIn(sums), directory.currency),
    accounts: sums
      .map(({ account, debit, credit }) => ({
        code: chart[account]?.code ?? null,
        name: chart[account]?.name ?? "",
        debit: toMoney(debit, directory.currency),
        credit: toMoney(credit, directory.currency),
      }))
      .sort((one, other) => (one.code ?? "").localeCompare(other.code ?? "", "en", { numeric: true })),
    unfiled: stillOpen(false),
    waiting: stillOpen(true),
    missingCodes: await missingCodes(directory, span),
    sharedCodes: sharedCodes(directory, chart).map(({ roles: _, ...shared }) => shared),
  };
}

/** The entries that closing through a day would take, oldest first. */
export async function listOpenEntries(caller: Person, input: unknown): Promise<Page<EntryView>> {
  const { directory, span, chart, cursor, limit } = await readClosing(caller, input);
  const last = readCursor(cursor, z.object({ date: calendarDate, id: z.int() })) ?? undefined;
  const entries = await selectEntries(span, last, limit + 1, true);
  return toPage(
    entries,
    countFitting(
      entries.map(({ postings }) => postings.at(-1)?.position ?? 0),
      limit,
    ),
    ({ date, id }) => ({ date, id }),
    ({ requestId, requestNumber, postings, ...entry }) => ({
      ...entry,
      request: requestId ? { id: requestId, number: requestNumber ?? 0 } : null,
      postings: postings.map(({ account, amount, merchant = null, spentOn = null }) => ({
        code: chart[account]?.code ?? null,
        name: chart[account]?.name ?? "",
        amount: toMoney(amount, directory.currency),
        merchant,
        spentOn,
      })),
    }),
  );
}

function presentAccrual(directory: Staff & Lists, chart: Chart, row: AccrualRow): Accrual {
  const { id, date, merchant, requestId, number } = row;
  const person = directory.people.get(row.personId ?? "");
  const account = chart[row.categoryId ?? "uncategorised"];
  return {
    ...{ id, date, merchant },
    person: person?.name ?? null,
    department: nameIn(directory.departments, requestId ? row.departmentId : (person?.departmentId ?? null)),
    accountCode: account?.code ?? null,
    accountName: account?.name ?? "",
    amount: toMoney(row.amount, currencyOf(row.currency)),
    request: requestId ? { id: requestId, number } : null,
  };
}

/** Spending up to a day that is not booked yet, line by line. */
export async function listAccruals(caller: Person, input: unknown): Promise<Page<Accrual>> {
  const { directory, span, chart, cursor, limit } = await readClosing(caller, input);
  const rows = await selectAccruals(span.through, readCursor(cursor, dayKeySchema), limit + 1);
  return toPage(
    rows,
    limit,
    ({ date, id }) => [date, id],
    (row) => presentAccrual(directory, chart, row),
  );
}

export async function exportAccruals(caller: Person, format: TableFormat, input: unknown): Promise<Download> {
  const { directory, span } = await readClosing(caller, input);
  const chart = chartOf(directory, await ledgerAccounts());
  return downloadTable<Accrual>(
    `accruals-${span.through}`,
    format,
    [
      ["Date", "date", (row) => row.date],
      ["Merchant", "text", (row) => row.merchant],
      ["Account", "text", (row) => row.accountCode],
      ["Account name", "text", (row) => row.accountName],
      ["Department", "text", (row) => row.department],
      ["Person", "text", (row) => row.person],
      ["Amount", "any_currency", (row) => row.amount.amount],
      ["Currency", "text", (row) => row.amount.currency],
      ["State", "text", (row) => (row.request ? "pending" : "unfiled")],
      ["Request", "number", (row) => row.request?.number],
    ],
    async (last) =>
      (await selectAccruals(span.through, last ? [last.date, last.id] : null, ACCRUALS_A_PAGE)).map((row) =>
        presentAccrual(directory, chart, row),
      ),
  );
}
