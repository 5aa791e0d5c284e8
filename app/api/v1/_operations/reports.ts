import { z } from "zod";
import { setLedgerAccounts } from "@/lib/books/accounts";
import { createBatch, getBooks, listBatches } from "@/lib/books/batches";
import { exportBatch } from "@/lib/books/export-batch";
import {
  accountsChangeSchema,
  batchSchema,
  batchViewSchema,
  booksSchema,
  ledgerAccountsSchema,
} from "@/lib/books/schema";
import { categoryViewSchema } from "@/lib/company/schema";
import { pageQuery, pageSchema } from "@/lib/platform/paging";
import { exportRequests } from "@/lib/reports/export-requests";
import { getReport } from "@/lib/reports/get-report";
import { exportOutstanding, getOutstanding } from "@/lib/reports/outstanding";
import { outstandingQuery, outstandingSchema, reportQuery, reportSchema } from "@/lib/reports/schema";
import { filtersSchema } from "@/lib/requests/filters-schema";
import { TABLE_MEDIA_TYPES, type TableFormat } from "@/lib/spreadsheets/download-table";
import type { Operation } from "./operation";

function exportsAs(format: TableFormat): Operation[] {
  const file = { method: "GET", response: TABLE_MEDIA_TYPES[format] } as const;
  return [
    {
      ...file,
      path: `/exports/requests.${format}`,
      summary: "Export the requests that you may see, one row for each line",
      query: filtersSchema,
      run: (call) => exportRequests(call.caller, format, call.input),
    },
    {
      ...file,
      path: `/exports/outstanding.${format}`,
      summary: "Export what was pending or unpaid when a day ended (finance, auditor, admin)",
      query: outstandingQuery,
      run: (call) => exportOutstanding(call.caller, format, call.input),
    },
    {
      ...file,
      path: `/journal/batches/{number}/file.${format}`,
      summary: "Download a journal batch (finance, auditor, admin)",
      run: (call) => exportBatch(call.caller, call.id, format),
    },
  ];
}

export const reportOperations: Operation[] = [
  {
    method: "GET",
    path: "/reports",
    summary: "Read spending, time to decision and waiting cards (finance, auditor, admin)",
    query: reportQuery,
    response: reportSchema,
    run: (call) => getReport(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/reports/outstanding",
    summary: "Sum what was pending or unpaid when a day ended (finance, auditor, admin)",
    query: outstandingQuery,
    response: outstandingSchema,
    run: (call) => getOutstanding(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/journal",
    summary: "Read the journal's accounts, and how many entries wait (finance, auditor, admin)",
    response: booksSchema,
    run: (call) => getBooks(call.caller),
  },
  {
    method: "PUT",
    path: "/journal/accounts",
    summary: "Set the journal's account codes (finance)",
    body: accountsChangeSchema,
    alsoAccepts: z.object({ categories: z.array(categoryViewSchema) }),
    response: ledgerAccountsSchema,
    run: (call) => setLedgerAccounts(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/journal/batches",
    summary: "List journal batches, newest first (finance, auditor, admin)",
    query: pageQuery,
    response: pageSchema(batchViewSchema),
    run: (call) => listBatches(call.caller, call.input),
  },
  {
    method: "POST",
    path: "/journal/batches",
    summary: "Close the entries up to a day into a batch (finance)",
    body: batchSchema,
    response: batchViewSchema,
    status: 201,
    run: (call) => createBatch(call.caller, call.input),
  },
  ...exportsAs("csv"),
  ...exportsAs("xlsx"),
];
