import { command, type Scope } from "@/lib/company/command";
import { type Person, readPerson } from "@/lib/company/directory";
import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { now } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { findHolders, type Holder, handoverObstacle } from "@/lib/policy/core/find-holders";
import type { ReviewAnswer } from "@/lib/workflow/pauses";
import { applyRun, commitChanges } from "./apply-run";
import { editLines, requireBudgetForEdit } from "./edit-lines";
import { gatherFacts } from "./gather-facts";
import { type Decision, decisionSchema } from "./input-schema";
import { presentRequest } from "./present-request";
import { lockRequest } from "./read-requests";
import type { RequestChange, RequestEvent, RequestRecord } from "./record";
import { requireAction } from "./require-action";
import { routingOf } from "./routing";
import { resumeThread } from "./thread";
import type { RequestView } from "./view-schema";

type Prepared = { answer: ReviewAnswer; data?: RequestEvent["data"] };

/** A holder hands on their own seat. An admin hands on one that has nobody, or else the first unsigned. */
function reassignment(
  { actor, directory }: Scope,
  request: RequestRecord,
  address: string,
  held?: Holder,
): Prepared {
  const routing = routingOf(directory, request);
  if (!routing) throw new Error("Only a review can be reassigned.");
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
        ? t("An admin cannot take a step that someone else holds.")
        : handoverObstacle(routing, to.id);
  if (obstacle)
    throw invalidField("to", t("It cannot go to {name}. {obstacle}", { name: to.name, obstacle }));
  return { answer: { type: "reassign", seat, to: to.id }, data: { people: [to.id] } };
}

/** Everything is checked here, before the thread is touched: an answer sticks even if its node then throws. */
async function prepare(
  scope: Scope,
  request: RequestRecord,
  decision: Decision,
  held?: Holder,
): Promise<Prepared> {
  if (decision.type === "reassign") return reassignment(scope, request, decision.to, held);
  if (!held) throw new Error("Only the holder of a card can decide.");
  const { seat, signsAgain: _, ...signature } = held;
  switch (decision.type) {
    case "approve":
      return { answer: { type: "approve", seat, signature } };
    case "reject":
      return { answer: { type: "reject", signature } };
    case "send_back":
      return {
        answer: {
          type: "send_back",
          question: decision.comment || phrase("Please check this and resubmit it."),
        },
      };
    case "edit": {
      const { lines, edits } = editLines(scope.directory, request.lines, decision.lines);
      const edited = await gatherFacts(scope.directory, { ...request, lines, before: request });
      if (!decision.overBudget) await requireBudgetForEdit(scope.directory, request, edited.lines);
      return { answer: { type: "edit", seat, signature, request: edited }, data: { edits } };
    }
  }
}

/** Resumes a locked request's thread with one decision. The caller saves the change. */
export async function decide(
  scope: Scope,
  request: RequestRecord,
  decision: Decision,
): Promise<RequestChange> {
  const { actor, directory } = scope;
  const { type } = decision;
  const holders = await requireAction(scope, request, type, decision.version);
  const held = holders.find(({ by }) => by === actor.id);
  const { answer, data } = await prepare(scope, request, decision, held);
  const run = await resumeThread(directory, request, answer);

  const comment = decision.comment || undefined;
  const answered = { open: false, answer: type, answeredAt: now().toISOString() };
  const decides = type !== "reassign";
  return applyRun(directory, {
    before: request,
    run,
    shell: {
      ...request,
      cards: request.cards.map((card) =>
        held && card.personId === actor.id ? { ...card, ...answered } : card,
      ),
      deciderId: decides ? actor.id : null,
      remark: decides ? (comment ?? null) : null,
      reopenCheckpointId: decides ? request.checkpointId : null,
    },
    event: {
      type,
      actorId: actor.id,
      data: { ...data, comment, onBehalfOf: held?.onBehalfOf, smallCompany: held?.signsAgain || undefined },
    },
  });
}

export async function decideRequest(caller: Person, requestId: string, input: unknown): Promise<RequestView> {
  const decision = parseInput(decisionSchema, input);
  return command(caller, async (scope) => {
    const change = await decide(scope, await lockRequest(scope.actor, requestId), decision);
    await commitChanges(scope.directory, [change]);
    return presentRequest(scope, change.after);
  });
}
