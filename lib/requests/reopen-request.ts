import { command, type Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { bulkResult } from "./bulk-result";
import { gatherFacts } from "./gather-facts";
import { undoSchema, versionedSchema } from "./input-schema";
import { drawnFrom, preApprovalLock } from "./pre-approvals";
import { lockRequests, visible } from "./read-requests";
import type { RequestRecord } from "./record";
import { moveRequest, runAgain } from "./run-again";
import { type Run, reopenThread, stateAt } from "./thread";
import type { BulkResult, RequestView } from "./view-schema";

async function requireUndrawn({ id }: RequestRecord): Promise<void> {
  lockNames([preApprovalLock(id)]);
  const [drawn] = await drawnFrom([id]);
  if (drawn)
    throw new Problem("conflict", t("Claims have drawn on this pre-approval, so it cannot be reopened."));
}

/** Takes a request back to the pause of its last decision, as it stood there, with today's budgets. */
async function takeBack(
  { actor, directory }: Scope,
  before: RequestRecord,
  reason?: string | null,
): Promise<Run> {
  if (!reason && before.deciderId !== actor.id)
    throw invalidField("comment", t("Say why it is being reopened."));
  if (before.kind === "pre_approval") await requireUndrawn(before);
  const { title, lines } = (await stateAt(before.id, before.reopenCheckpointId ?? before.checkpointId))
    .request;
  return reopenThread(directory, before, await gatherFacts(directory, { ...before, title, lines, before }));
}

export async function reopenRequest(caller: Person, requestId: string, input: unknown): Promise<RequestView> {
  const move = parseInput(versionedSchema, input);
  return runAgain(caller, requestId, { ...move, type: "reopen" }, (scope, before) =>
    takeBack(scope, before, move.comment),
  );
}

/** Takes back the caller's own decisions, such as a bulk approval. One that is refused leaves the rest to go through. */
export async function undoDecisions(caller: Person, input: unknown): Promise<BulkResult> {
  const { decisions } = parseInput(undoSchema, input);
  return command(caller, async (scope) => {
    const locked = await lockRequests(decisions.map(({ requestId }) => requestId));
    const results: BulkResult["results"] = [];
    // One by one, so that each is checked against budgets and card transactions with those before it.
    for (const { requestId, version } of decisions) {
      results.push(
        await bulkResult(requestId, async () => {
          const before = visible(scope.actor, locked.get(requestId.toLowerCase()));
          locked.set(before.id, await moveRequest(scope, before, { type: "reopen", version }, takeBack));
        }),
      );
    }
    return { results };
  });
}
