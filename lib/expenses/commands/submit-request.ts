import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { only } from "@/lib/hitl/loop";
import { NOT_STARTED } from "@/lib/hitl/thread";
import { t } from "@/lib/language";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { everydayCommand, everydayScopeFor, groupedCommand, type Scope } from "@/lib/org/company/command";
import { requireWriter } from "@/lib/org/company/permissions";
import { now } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { oncePerKey, readIdempotencyKey } from "@/lib/platform/services/once-per-key";
import { approvals } from "../approvals/approvals";
import { alreadySubmitted, consumeDraft } from "../drafts/drafts";
import { gatherFacts } from "../facts/gather-facts";
import { proposeLines, requireFields } from "../facts/propose-lines";
import { submissionSchema } from "../model/input-schema";
import { MOST_LINES_OF_A_SHORT_REQUEST } from "../model/limits";
import type { RequestRecord } from "../model/record";
import { presentRequest } from "../queries/present-request";
import type { RequestView } from "../queries/view-schema";
import { readRequest } from "../store/read-requests";

/** The columns of a new request that its thread, its payment and its history will fill in. */
const NOT_DECIDED = {
  number: 0,
  total: 0,
  status: "pending",
  outcome: null,
  remark: null,
  automatic: false,
  decidedAt: null,
  approverIds: [],
  payoutId: null,
  paidByHand: 0,
  recheckDue: null,
  reliedOn: false,
  settledAt: null,
  eventCount: 0,
  chainHead: "",
} satisfies Partial<RequestRecord>;

export async function submit(
  scope: Scope,
  submission: z.output<typeof submissionSchema>,
  assistant: string | undefined,
): Promise<RequestView> {
  const { actor, directory } = scope;
  const { kind, title, preApprovalId = null } = submission;
  requireWriter(actor);
  if (kind === "pre_approval" && preApprovalId) {
    throw invalidField("preApprovalId", t("Only a claim can use a pre-approval."));
  }
  const origin = { kind, requesterId: actor.id, preApprovalId, policyVersion: directory.policies.length };
  const submittedAt = now().toISOString();
  const lines = await proposeLines(directory, { ...origin, before: null }, submission.lines);
  if (kind === "claim") requireFields(directory, lines);

  const request = await gatherFacts(directory, { ...origin, title, lines, before: null, assistant });
  if (submission.draftId) await consumeDraft(actor, submission.draftId, submission.draftRevision);
  // A closed card lets whoever approved the pre-approval see what is claimed against it.
  const cards = ((await readRequest(preApprovalId))?.approverIds ?? []).map((personId) => ({
    personId,
    open: false,
    askedAt: submittedAt,
    answer: null,
    answeredAt: null,
  }));
  const thread = { id: uuid(), ...NOT_STARTED, ...NOT_DECIDED, ...origin, ...request, submittedAt, cards };
  const input = { request, steps: [], forcedBy: null, question: null, verdict: null, trail: [] };
  const start = { thread, input, by: actor.id, note: { data: { assistant } } };
  return presentRequest(scope, only(await approvals.start(directory, [start])));
}

/** Starts a request's thread, which approves it at once or pauses on its first approver. */
export async function submitRequest(
  caller: Caller,
  input: unknown,
  idempotencyKey?: string,
): Promise<RequestView> {
  const submission = parseInput(submissionSchema, input);
  const key = readIdempotencyKey(idempotencyKey);
  const call = { personId: caller.id, input: submission };
  const whenChanged = ({ number }: RequestView): Problem =>
    new Problem(
      "invalid",
      t("This was already submitted, with other details, as request #{number}.", { number }),
    );
  // A draft's id is a key too, so a draft makes one request however often it is sent.
  const ofDraft = {
    ...call,
    key: submission.draftId === key ? undefined : submission.draftId,
    whenChanged: alreadySubmitted,
  };
  const work = (scope: Scope): Promise<RequestView> =>
    oncePerKey({ ...call, key, whenChanged }, () =>
      oncePerKey<RequestView>(ofDraft, () => submit(scope, submission, assistantOf(caller))),
    );
  return submission.lines.length > MOST_LINES_OF_A_SHORT_REQUEST
    ? everydayCommand(caller, work)
    : groupedCommand(caller, work, everydayScopeFor);
}
