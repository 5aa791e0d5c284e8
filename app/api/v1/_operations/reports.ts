import { z } from "zod";
import { filtersSchema } from "@/lib/expenses/model/filters-schema";
import { TABLE_MEDIA_TYPES, type TableFormat } from "@/lib/intake/tables/download-table";
import { setLedgerAccounts } from "@/lib/ledger/journal/accounts";
import { createBatch, getBooks, listBatches } from "@/lib/ledger/journal/batches";
import { exportBatch } from "@/lib/ledger/journal/export-batch";
import {
  accountsChangeSchema,
  batchSchema,
  batchViewSchema,
  booksSchema,
  ledgerAccountsSchema,
} from "@/lib/ledger/journal/schema";
import { exportRequests } from "@/lib/ledger/reports/export-requests";
import { getReport } from "@/lib/ledger/reports/get-report";
import { exportOutstanding, getOutstanding } from "@/lib/ledger/reports/outstanding";
import { outstandingQuery, outstandingSchema, reportQuery, reportSchema } from "@/lib/ledger/reports/schema";
import { categoryViewSchema } from "@/lib/org/company/schema";
import { pageQuery, pageSchema } from "@/lib/platform/paging";
import type { Operations } from "./operation";

function exportsAs(format: TableFormat): Operations {
  const response = TABLE_MEDIA_TYPES[format];
  return {
    [`GET /exports/requests.${format}`]: {
      response,
      summary: "Export the requests that you may see, one row for each line",
      query: filtersSchema,
      run: (call) => exportRequests(call.caller, format, call.input),
    },
    [`GET /exports/outstanding.${format}`]: {
      response,
      summary: "Export what was pending or unpaid when a day ended (finance, auditor, admin)",
      query: outstandingQuery,
      run: (call) => exportOutstanding(call.caller, format, call.input),
    },
    [`GET /journal/batches/{number}/file.${format}`]: {
      response,
      summary: "Download a journal batch (finance, auditor, admin)",
      run: (call) => exportBatch(call.caller, call.id, format),
    },
  };
}

export const reportOperations = {
  "GET /reports": {
    summary: "Read spending, time to decision and waiting cards (finance, auditor, admin)",
    query: reportQuery,
    response: reportSchema,
    run: (call) => getReport(call.caller, call.input),
  },
  "GET /reports/outstanding": {
    summary: "Sum what was pending or unpaid when a day ended (finance, auditor, admin)",
    query: outstandingQuery,
    response: outstandingSchema,
    run: (call) => getOutstanding(call.caller, call.input),
  },
  "GET /journal": {
    summary: "Read the journal's accounts, and how many entries wait (finance, auditor, admin)",
    response: booksSchema,
    run: (call) => getBooks(call.caller),
  },
  "PUT /journal/accounts": {
    summary: "Set the journal's account codes (finance)",
    body: accountsChangeSchema,
    alsoAccepts: z.object({ categories: z.array(categoryViewSchema) }),
    response: ledgerAccountsSchema,
    run: (call) => setLedgerAccounts(call.caller, call.input),
  },
  "GET /journal/batches": {
    summary: "List journal batches, newest first (finance, auditor, admin)",
    query: pageQuery,
    response: pageSchema(batchViewSchema),
    run: (call) => listBatches(call.caller, call.input),
  },
  "POST /journal/batches": {
    summary: "Close the entries up to a day into a batch (finance)",
    body: batchSchema,
    response: batchViewSchema,
    status: 201,
    run: (call) => createBatch(call.caller, call.input),
  },
  ...exportsAs("csv"),
  ...exportsAs("xlsx"),
} as const satisfies Operations;
