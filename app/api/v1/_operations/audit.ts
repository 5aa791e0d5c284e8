import { exportBundle } from "@/lib/audit/bundle/export-bundle";
import { auditKeySchema, BUNDLE_MEDIA_TYPE, periodQuery } from "@/lib/audit/bundle/schema";
import { getAuditKey } from "@/lib/audit/bundle/signing-key";
import type { Operations } from "./operation";

export const auditOperations = {
  "GET /audit/bundle": {
    summary: "Download a period's signed history and receipts (finance, auditor, admin)",
    query: periodQuery,
    response: BUNDLE_MEDIA_TYPE,
    run: (call) => exportBundle(call.caller, call.input),
  },
  "GET /audit/key": {
    summary: "Read the fingerprint of the key that signs bundles (finance, auditor, admin)",
    response: auditKeySchema,
    run: (call) => getAuditKey(call.caller),
  },
} as const satisfies Operations;
