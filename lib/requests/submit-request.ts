import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { EMPTY_CHAIN } from "@/lib/audit/chain";
import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { requireWriter } from "@/lib/company/permissions";
import { alreadySubmitted, consumeDraft } from "@/lib/drafts/drafts";
import { t } from "@/lib/language/translate";
import { now } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { oncePerKey, readIdempotencyKey } from "@/lib/platform/once-per-key";
import { invalidField, Problem } from "@/lib/platform/problem";
import { applyRun, commitChanges, NO_DECISION, type RequestShell } from "./apply-run";
import { gatherFacts } from "./gather-facts";
import { submissionSchema } from "./input-schema";
import { presentRequest } from "./present-request";
import { readLines } from "./read-lines";
import { startThread } from "./thread";
import type { RequestView } from "./view-schema";

async function submit(scope: Scope, submission: z.output<typeof submissionSchema>): Promise<RequestView> {
  const { actor, directory } = scope;
  const { kind, title, preApprovalId = null } = submission;
  requireWriter(actor);
  if (kind === "pre_approval" && preApprovalId) {
    throw invalidField("preApprovalId", t("Only a claim can draw on a pre-approval."));
  }
  const shell: RequestShell = {
    id: uuid(),
    number: 0,
    version: 0,
    kind,
    requesterId: actor.id,
    currency: directory.currency.code,
    preApprovalId,
    policyVersion: directory.policies.length,
    submittedAt: now().toISOString(),
    ...NO_DECISION,
    cards: [],
    payoutId: null,
    paidByHand: 0,
    reliedOn: false,
    settledAt: null,
    ...EMPTY_CHAIN,
  };
  const lines = readLines(directory, submission.lines);
  if (submission.draftId) await consumeDraft(actor, submission.draftId, submission.draftRevision);
  const request = await gatherFacts(directory, { ...shell, title, lines, before: null });
  const run = await startThread(directory, shell, request);
  const change = applyRun(directory, {
    before: null,
    shell,
    run,
    event: { type: "submitted", actorId: actor.id, data: {} },
  });
  await commitChanges(directory, [change]);
  return presentRequest(scope, change.after);
}

/** Starts a request's thread, which approves it at once or pauses on its first approver. */
export async function submitRequest(
  caller: Person,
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
  return command(caller, (scope) =>
    oncePerKey({ ...call, key, whenChanged }, () =>
      oncePerKey<RequestView>(ofDraft, () => submit(scope, submission)),
    ),
  );
}
