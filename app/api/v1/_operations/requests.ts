import { z } from "zod";
import { addReceipt } from "@/lib/expenses/commands/add-receipt";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { decideInBulk, decideRequest } from "@/lib/expenses/commands/decide-request";
import { finishForLeaver } from "@/lib/expenses/commands/finish-for-leaver";
import { recodeRequest } from "@/lib/expenses/commands/recode-request";
import { releasePreApproval } from "@/lib/expenses/commands/release-pre-approval";
import { reopenRequest, undoDecisions } from "@/lib/expenses/commands/reopen-request";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { requestsQuery } from "@/lib/expenses/model/filters-schema";
import * as input from "@/lib/expenses/model/input-schema";
import { getRequest } from "@/lib/expenses/queries/get-request";
import {
  checkpointContentsSchema,
  checkpointQuery,
  getCheckpoint,
  getWorkflow,
  workflowViewSchema,
} from "@/lib/expenses/queries/get-workflow";
import { cardViewSchema, inboxQuery } from "@/lib/expenses/queries/inbox-schema";
import { listEvents } from "@/lib/expenses/queries/list-events";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { listOpenPreApprovals } from "@/lib/expenses/queries/list-open-pre-approvals";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { previewRoute } from "@/lib/expenses/queries/preview-route";
import * as view from "@/lib/expenses/queries/view-schema";
import { countsSchema, countWaiting } from "@/lib/notifications/store";
import { pageQuery, pageSchema } from "@/lib/platform/paging";
import { idempotencyKeySchema } from "@/lib/platform/services/once-per-key";
import type { Operation, Operations } from "./operation";

function onRequest(summary: string, body: Operation["body"], command: typeof decideRequest): Operation {
  return {
    summary,
    body,
    alsoAccepts: view.requestDetailSchema,
    response: view.requestViewSchema,
    run: (call) => command(call.caller, call.id, call.input),
  };
}

export const requestOperations = {
  "POST /requests": {
    summary: "Submit a claim or a pre-approval",
    header: idempotencyKeySchema,
    alsoAccepts: view.requestDetailSchema,
    body: input.submissionSchema,
    response: view.requestViewSchema,
    status: 201,
    run: (call) => submitRequest(call.caller, call.input, call.idempotencyKey),
  },
  "GET /requests": {
    summary: "List the requests that you may see, newest first",
    query: requestsQuery,
    response: pageSchema(view.requestViewSchema),
    run: (call) => listRequests(call.caller, call.input),
  },
  "POST /requests/preview": {
    summary: "See who would be asked, without submitting",
    body: input.previewSchema,
    alsoAccepts: view.requestDetailSchema,
    response: view.previewViewSchema,
    readOnly: true,
    run: (call) => previewRoute(call.caller, call.input),
  },
  "GET /requests/{id}": {
    summary: "Read a request",
    response: view.requestDetailSchema,
    run: (call) => getRequest(call.caller, call.id),
  },
  "GET /requests/{id}/events": {
    summary: "Read a request's history, oldest first",
    query: pageQuery,
    response: pageSchema(view.eventViewSchema),
    run: (call) => listEvents(call.caller, call.id, call.input),
  },
  "GET /requests/{id}/workflow": {
    summary: "Read the graph, and the request at each of its checkpoints",
    response: workflowViewSchema,
    run: (call) => getWorkflow(call.caller, call.id),
  },
  "GET /requests/{id}/checkpoint": {
    summary: "Read a request's lines and raw state at one checkpoint",
    query: checkpointQuery,
    response: checkpointContentsSchema,
    run: (call) => getCheckpoint(call.caller, call.id, call.input),
  },
  "POST /requests/{id}/decisions": {
    ...onRequest("Approve, reject, edit, send back or reassign", input.decisionSchema, decideRequest),
    scope: "decide",
    alsoAccepts: z.union([view.requestDetailSchema, cardViewSchema]),
  },
  "POST /requests/{id}/resubmit": onRequest(
    "Resubmit a request that was sent back",
    input.resubmissionSchema,
    resubmitRequest,
  ),
  "POST /requests/{id}/finish": {
    ...onRequest(
      "Resubmit, as it stands, the request of someone who has left (finance)",
      input.versionedSchema,
      finishForLeaver,
    ),
    scope: "manage",
  },
  "POST /requests/{id}/withdraw": onRequest(
    "Withdraw your request or, as finance, that of someone who has left",
    input.versionedSchema,
    withdrawRequest,
  ),
  "POST /requests/{id}/reopen": {
    ...onRequest(
      "Take back the last decision. Unless it was your own, `comment` must say why",
      input.versionedSchema,
      reopenRequest,
    ),
    scope: "decide",
  },
  "POST /requests/{id}/release": onRequest(
    "Give back what a pre-approval has left",
    input.versionedSchema,
    releasePreApproval,
  ),
  "POST /requests/{id}/comments": onRequest("Comment on a request", input.commentSchema, commentOnRequest),
  "POST /requests/{id}/receipts": onRequest(
    "Add a receipt to a line, also after approval",
    input.receiptAdditionSchema,
    addReceipt,
  ),
  "POST /requests/{id}/recode": {
    ...onRequest(
      "Change the category, tax code or fields of an approved claim's lines (finance)",
      input.recodingSchema,
      recodeRequest,
    ),
    scope: "manage",
  },
  "POST /decisions": {
    summary: "Approve or reject up to 500 requests",
    body: input.bulkDecisionSchema,
    response: view.bulkResultSchema,
    scope: "decide",
    alsoAccepts: z.object({ decisions: z.array(cardViewSchema) }),
    run: (call) => decideInBulk(call.caller, call.input),
  },
  "POST /decisions/undo": {
    summary: "Take back up to 500 decisions of your own",
    body: input.undoSchema,
    response: view.bulkResultSchema,
    scope: "decide",
    run: (call) => undoDecisions(call.caller, call.input),
  },
  "GET /pre-approvals": {
    summary: "List your pre-approvals that have money left",
    response: pageSchema(view.openPreApprovalSchema),
    run: (call) => listOpenPreApprovals(call.caller),
  },
  "GET /inbox": {
    summary: "List the cards that wait on you, oldest first, or those that you decided",
    query: inboxQuery,
    response: pageSchema(cardViewSchema),
    run: (call) => listInbox(call.caller, call.input),
  },
  "GET /inbox/counts": {
    summary: "Count what waits on you, up to 1,000",
    response: countsSchema,
    run: (call) => countWaiting(call.caller),
  },
} as const satisfies Operations;
