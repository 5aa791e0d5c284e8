import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { EMPTY_CHAIN } from "@/lib/audit/chain";
import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { requireWriter } from "@/lib/company/permissions";
import { discardDraft } from "@/lib/drafts/drafts";
import { t } from "@/lib/language/translate";
import { now } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { applyRun, commitChanges, type RequestShell } from "./apply-run";
import { gatherFacts } from "./gather-facts";
import { idempotencyKeySchema, submissionSchema } from "./input-schema";
import { oncePerKey } from "./once-per-key";
import { presentRequest } from "./present-request";
import { takeLines } from "./read-lines";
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
    reopenCheckpointId: null,
    deciderId: null,
    remark: null,
    cards: [],
    payoutId: null,
    settledAt: null,
    ...EMPTY_CHAIN,
  };
  const lines = await takeLines(scope, submission.lines);
  if (submission.draftId) await discardDraft(actor, submission.draftId);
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
  const key = parseInput(idempotencyKeySchema, { "Idempotency-Key": idempotencyKey })["Idempotency-Key"];
  return command(caller, (scope) =>
    key ? oncePerKey(caller.id, key, submission, () => submit(scope, submission)) : submit(scope, submission),
  );
}
