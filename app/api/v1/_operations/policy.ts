import { backTestPolicy } from "@/lib/expenses/queries/back-test-policy";
import { pageQuery, pageSchema } from "@/lib/platform/paging";
import { checkPolicy } from "@/lib/policy/check-policy";
import { getPolicy, listPolicies } from "@/lib/policy/list-policies";
import { publishPolicy } from "@/lib/policy/publish-policy";
import * as schema from "@/lib/policy/schema";
import { streamProgress, wantsProgress } from "../_http/stream-progress";
import type { Operations } from "./operation";

export const policyOperations = {
  "GET /policy": {
    summary: "Read the policy in force (finance, auditor, admin)",
    response: schema.policyViewSchema,
    run: (call) => getPolicy(call.caller),
  },
  "PUT /policy": {
    summary: "Publish a new version of the policy (admin)",
    body: schema.publicationSchema,
    alsoAccepts: schema.policyViewSchema,
    response: schema.publishedSchema,
    run: (call) => publishPolicy(call.caller, call.input),
  },
  "GET /policy/versions": {
    summary: "List every published version (finance, auditor, admin)",
    query: pageQuery,
    response: pageSchema(schema.policyViewSchema),
    run: (call) => listPolicies(call.caller, call.input),
  },
  "POST /policy/check": {
    summary: "Check a draft without publishing it (admin)",
    body: schema.policyDraftSchema,
    response: schema.policyCheckSchema,
    alsoAccepts: schema.policyViewSchema,
    readOnly: true,
    run: (call) => checkPolicy(call.caller, call.input),
  },
  "POST /policy/back-test": {
    summary:
      "Run a draft over past requests (admin). With `Accept: application/x-ndjson`, progress is streamed",
    body: schema.policyDraftSchema,
    response: schema.backTestSchema,
    alsoAccepts: schema.policyViewSchema,
    readOnly: true,
    run: async ({ caller, input, headers }) =>
      wantsProgress(headers)
        ? streamProgress((report) => backTestPolicy(caller, input, report))
        : backTestPolicy(caller, input),
  },
} as const satisfies Operations;
