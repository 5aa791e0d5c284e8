import { only } from "@/lib/hitl/loop";
import type { PauseOf } from "@/lib/hitl/pause";
import type { Answer } from "@/lib/hitl/setup";
import { phrase, t } from "@/lib/language";
import { command, groupedCommand, type Scope } from "@/lib/org/company/command";
import { type Person, readPerson } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { findHolders, type Holder, handoverObstacle } from "@/lib/policy/core/find-holders";
import { approvals } from "../approvals/approvals";
import type { Note } from "../approvals/to-request-change";
import { gatherFacts } from "../facts/gather-facts";
import { type reviewPause, routingOf } from "../graph/review";
import { bulkDecisionSchema, type Decision, decisionSchema } from "../model/input-schema";
import type { RequestEvent, RequestRecord } from "../model/record";
import { presentRequest } from "../queries/present-request";
import type { BulkResult, RequestView } from "../queries/view-schema";
import { readRequest } from "../store/read-requests";
import { editLines, requireBudgetForEdit } from "./edit-lines";
import { actOf, bulkResult } from "./request-command";

type Prepared = { fields: object; data?: RequestEvent["data"] };

/** A holder hands on their own seat. An admin hands on one that has nobody, or else the first unsigned. */
function reassignment(
  { actor, directory }: Scope,
  request: RequestRecord,
  address: string,
  held?: Holder,
): Prepared {
  const routing = routingOf(directory, request, request.pause as PauseOf<typeof reviewPause>);
  const to = readPerson("to", directory, address);
  const { holders } = findHolders(routing);
  const unsigned = [...routing.step.seats.entries()].filter(([, { signature }]) => !signature);
  const vacant = unsigned.find(([index]) => !holders.some((holder) => holder.seat === index));
  const seat = held?.seat ?? (vacant ?? unsigned[0])?.[0] ?? 0;
  // An owner can be given their own seat back, but never a second one.
  const ownsSeat = unsigned.some(
    ([index, { owner, reassignedTo }]) => owner === to.id && !(index === seat && reassignedTo),
  );
  const hasIt = holders.length === 1 && holders[0]?.by === to.id;
  const takesOver = !held && to.id === actor.id && !vacant;
  const obstacle =
    ownsSeat || hasIt || to.id === held?.by
      ? t("They already have it.")
      : takesOver
        ? t("An admin cannot take over an approval that waits on someone else.")
        : handoverObstacle(routing, to.id);
  if (obstacle)
    throw invalidField("to", t("It cannot go to {name}. {obstacle}", { name: to.name, obstacle }));
  return { fields: { seat, to: to.id }, data: { people: [to.id] } };
}

/** The fields of the answer that a decision becomes, and what its event adds. */
async function prepare(
  scope: Scope,
  request: RequestRecord,
  decision: Decision,
  held?: Holder,
): Promise<Prepared> {
  if (decision.type === "reassign") return reassignment(scope, request, decision.to, held);
  if (!held) throw new Error("Only the holder of a card can decide.");
  const { seat, signsAgain: _, ...signature } = held;
  if (
    decision.type === "approve" &&
    editLines(scope.directory, request.lines, decision.lines ?? []).edits.length > 0
  )
    throw invalidField("lines", t("To change lines, give the type edit."));
  switch (decision.type) {
    case "approve":
    case "reject":
      return { fields: { seat, signature } };
    case "send_back":
      return { fields: { question: decision.comment || phrase("Please check this and resubmit it.") } };
    case "edit": {
      const { lines, edits } = editLines(scope.directory, request.lines, decision.lines);
      const edited = await gatherFacts(scope.directory, { ...request, lines, before: request });
      if (!decision.overBudget) await requireBudgetForEdit(scope.directory, request, edited.lines);
      return { fields: { seat, signature, request: edited }, data: { edits } };
    }
  }
}

function answerFor(scope: Scope, requestId: string, decision: Decision): Answer<RequestRecord, Holder, Note> {
  return {
    ...actOf(scope, requestId, decision.type, decision.version),
    async prepare(request, held) {
      const { fields, data } = await prepare(scope, request, decision, held);
      const signed = { onBehalfOf: held?.onBehalfOf, smallCompany: held?.signsAgain || undefined };
      return { fields, note: { data: { ...data, comment: decision.comment || undefined, ...signed } } };
    },
  };
}

/** An edit that changes nothing is a plain approval. The answer's version check covers this early read. */
async function withoutEmptyEdit(requestId: string, decision: Decision): Promise<Decision> {
  if (decision.type !== "edit") return decision;
  const { version, comment, lines } = decision;
  const request = await readRequest(requestId);
  if (request?.version !== version) return decision;
  try {
    const { edits } = editLines(await loadDirectory(), request.lines, lines);
    return edits.length > 0 ? decision : { type: "approve", version, comment };
  } catch (error) {
    // Refused again later, once the caller is known to be allowed to see why.
    if (error instanceof Problem) return decision;
    throw error;
  }
}

export async function decideRequest(caller: Person, requestId: string, input: unknown): Promise<RequestView> {
  const decision = await withoutEmptyEdit(requestId, parseInput(decisionSchema, input));
  return groupedCommand(caller, async (scope) =>
    presentRequest(
      scope,
      only(await approvals.answer(scope.directory, [answerFor(scope, requestId, decision)])),
    ),
  );
}

/** Approves or rejects many requests in one transaction. An item that is refused leaves the rest to go through. */
export async function decideInBulk(caller: Person, input: unknown): Promise<BulkResult> {
  const { decisions } = parseInput(bulkDecisionSchema, input);
  return command(caller, async (scope) => {
    const answers = decisions.map(({ requestId, ...decision }) => answerFor(scope, requestId, decision));
    return bulkResult(decisions, await approvals.answer(scope.directory, answers));
  });
}
