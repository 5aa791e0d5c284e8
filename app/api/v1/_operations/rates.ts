import { correctRate, deleteRate } from "@/lib/expenses/rates/correct-rate";
import { importEcbRates } from "@/lib/expenses/rates/import-ecb-rates";
import { listRates } from "@/lib/expenses/rates/list-rates";
import { previewRate, previewRateChange } from "@/lib/expenses/rates/preview-rate";
import {
  changePreviewSchema,
  rateCorrectedSchema,
  rateCorrectionSchema,
  rateEffectSchema,
  rateSchema,
  ratesQuery,
  ratesSavedSchema,
  rateViewSchema,
} from "@/lib/expenses/rates/schema";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { uploadSchema } from "@/lib/intake/tables/upload";
import { pageSchema } from "@/lib/platform/paging";
import type { Operations } from "./operation";

export const rateOperations = {
  "GET /rates": {
    summary: "List exchange rates, newest first (finance, auditor, admin)",
    query: ratesQuery,
    response: pageSchema(rateViewSchema),
    run: (call) => listRates(call.caller, call.input),
  },
  "POST /rates": {
    summary: "Set a day's or a month's rate, and resume the requests that wait for it (finance)",
    body: rateSchema,
    alsoAccepts: rateViewSchema,
    response: ratesSavedSchema,
    run: (call) => setRate(call.caller, call.input),
  },
  "POST /rates/preview": {
    summary: "See what a new rate would do to the requests that wait for it (finance)",
    body: rateSchema,
    response: rateEffectSchema,
    readOnly: true,
    run: (call) => previewRate(call.caller, call.input),
  },
  "PUT /rates/{id}": {
    summary: "Correct a rate, and convert again the unpaid requests that used it (finance)",
    body: rateCorrectionSchema,
    alsoAccepts: rateViewSchema,
    response: rateCorrectedSchema,
    run: (call) => correctRate(call.caller, call.id, call.input),
  },
  "DELETE /rates/{id}": {
    summary: "Delete a rate, and convert again the unpaid requests that used it (finance)",
    response: rateCorrectedSchema,
    run: (call) => deleteRate(call.caller, call.id),
  },
  "POST /rates/{id}/preview": {
    summary: "See what correcting or deleting a rate would do (finance)",
    body: changePreviewSchema,
    response: rateEffectSchema,
    readOnly: true,
    run: (call) => previewRateChange(call.caller, call.id, call.input),
  },
  "POST /rates/ecb": {
    summary: "Import a file of European Central Bank rates (finance)",
    form: uploadSchema,
    response: ratesSavedSchema,
    run: (call) => importEcbRates(call.caller, call.input),
  },
} as const satisfies Operations;
