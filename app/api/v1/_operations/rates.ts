import { pageSchema } from "@/lib/platform/paging";
import { importEcbRates } from "@/lib/rates/import-ecb-rates";
import { listRates } from "@/lib/rates/list-rates";
import { rateSchema, ratesQuery, ratesSavedSchema, rateViewSchema } from "@/lib/rates/schema";
import { setRate } from "@/lib/rates/set-rate";
import { uploadSchema } from "@/lib/spreadsheets/upload";
import type { Operation } from "./operation";

export const rateOperations: Operation[] = [
  {
    method: "GET",
    path: "/rates",
    summary: "List exchange rates, newest first (finance, auditor, admin)",
    query: ratesQuery,
    response: pageSchema(rateViewSchema),
    run: (call) => listRates(call.caller, call.input),
  },
  {
    method: "POST",
    path: "/rates",
    summary: "Set a day's or a month's rate, and resume the requests that wait for it (finance)",
    body: rateSchema,
    response: ratesSavedSchema,
    run: (call) => setRate(call.caller, call.input),
  },
  {
    method: "POST",
    path: "/rates/ecb",
    summary: "Import a file of European Central Bank rates (finance)",
    form: uploadSchema,
    response: ratesSavedSchema,
    run: (call) => importEcbRates(call.caller, call.input),
  },
];
