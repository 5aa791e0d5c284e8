import { isDeepStrictEqual } from "node:util";
import { stateAt } from "@/lib/hitl/run-graph";
import type { Rewind } from "@/lib/hitl/setup";
import { t } from "@/lib/language";
import { command, type Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { lockNames } from "@/lib/platform/database/locks";
import { inBatches } from "@/lib/platform/in-batches";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { approvals } from "../approvals/approvals";
import type { Note } from "../approvals/to-request-change";
import { gatherFacts } from "../facts/gather-facts";
import { withTheirCharges } from "../facts/propose-lines";
import { applyTiers } from "../facts/read-allowance";
import type { Line, State } from "../graph/state";
import { undoSchema, versionedSchema } from "../model/input-schema";
import { isLive, isSpent, type ProposedLine, type RequestRecord, withAdditions } from "../model/record";
import type { BulkResult, RequestView } from "../queries/view-schema";
import { drawnFrom, preApprovalLock } from "../store/pre-approvals";
import { lockRequests } from "../store/read-requests";
import { withAmount } from "./edit-lines";
import { actOf, bulkResult, commentNote, requestCommand } from "./request-command";

async function requireUndrawn({ id }: RequestRecord): Promise<void> {
  await lockNames([preApprovalLock(id)]);
  const [drawn] = await drawnFrom([id]);
  if (drawn)
    throw new Problem("conflict", t("Claims have used this pre-approval, so it cannot be reopened."));
}

/** Recoding writes to the row and not to the thread, so it is whatever differs between the two. */
async function withRecodings(lines: Line[], request: RequestRecord): Promise<Line[]> {
  if (!isSpent(request)) return lines;
  const approved = (await stateAt<State>(request.id, request.checkpointId)).request.lines;
  return lines.map((line) => {
    const [inThread, onRow] = [approved, request.lines].map((all) => all.find(({ id }) => id === line.id));
    if (!inThread || !onRow) return line;
    const differs = (key: keyof Line): boolean =>
      !isDeepStrictEqual(inThread[key] ?? null, onRow[key] ?? null);
    return {
      ...line,
      ...(differs("categoryId") && { categoryId: onRow.categoryId }),
      ...(differs("fields") && { fields: onRow.fields }),
      ...((differs("taxCodeId") || differs("tax")) && {
        taxCodeId: onRow.taxCodeId,
        tax: withAmount(onRow, line.amount).tax,
      }),
    };
  });
}

/** While a claim was rejected, its card charges may have been imported, and its mileage tier used up. */
async function broughtUpToDate(before: RequestRecord, stored: Line[]): Promise<ProposedLine[]> {
  if (isLive(before) || before.kind !== "claim") return stored;
  const priced = await applyTiers(before.requesterId, stored, before.id, lockNames);
  const lines = priced.map((now, index) =>
    now.amount < (stored[index]?.amount ?? 0) ? now : (stored[index] ?? now),
  );
  return withTheirCharges(before.requesterId, lines, lockNames);
}

/**
 * Takes a request back to the pause of its last decision, as it stood there, with today's budgets. One that
 * approved itself has no such pause, and is sent through review.
 */
function reopening(
  scope: Scope,
  requestId: string,
  { version, comment }: { version: number; comment?: string | null },
): Rewind<RequestRecord, State, Note> {
  const { actor, directory } = scope;
  return {
    ...actOf(scope, requestId, "reopen", version),
    async prepare(before) {
      if (!comment && before.deciderId !== actor.id)
        throw invalidField("comment", t("Say why it is being reopened."));
      if (before.kind === "pre_approval") await requireUndrawn(before);
      const { title, lines } = (
        await stateAt<State>(before.id, before.reopenCheckpointId ?? before.checkpointId)
      ).request;
      const request = await gatherFacts(directory, {
        ...before,
        title,
        lines: await broughtUpToDate(before, await withRecodings(withAdditions(lines, before.lines), before)),
        before,
      });
      const note = commentNote(comment);
      return before.reopenCheckpointId
        ? { update: { request }, note }
        : { restart: { request, verdict: null, forcedBy: "reopening" }, note };
    },
  };
}

export async function reopenRequest(caller: Person, requestId: string, input: unknown): Promise<RequestView> {
  const given = parseInput(versionedSchema, input);
  return requestCommand(caller, (scope) =>
    approvals.rewind(scope.directory, [reopening(scope, requestId, given)]),
  );
}

/** Undoing a rejection or a cut takes more of a budget again, and a claim may take more of its pre-approval. */
function undoUsesNothingUp({ cards, preApprovalId }: RequestRecord, decider: Person): boolean {
  return (
    !preApprovalId && cards.some(({ personId, answer }) => personId === decider.id && answer === "approve")
  );
}

/** Takes back the caller's own decisions, such as a bulk approval. One that is refused leaves the rest to go through. */
export async function undoDecisions(caller: Person, input: unknown): Promise<BulkResult> {
  const { decisions } = parseInput(undoSchema, input);
  return command(caller, async (scope) => {
    // All are locked first, in one order, so that two such commands cannot wait on each other.
    const requests = await lockRequests(decisions.map(({ requestId }) => requestId));
    const undos = decisions.map(({ requestId, version }) => reopening(scope, requestId, { version }));
    // Where one uses something up, each must see what those before it have taken.
    const areIndependent = [...requests.values()].every((request) => undoUsesNothingUp(request, caller));
    const results: (RequestRecord | Problem)[] = [];
    for (const batch of inBatches(undos, areIndependent ? undos.length : 1))
      results.push(...(await approvals.rewind(scope.directory, batch)));
    return bulkResult(decisions, results);
  });
}
