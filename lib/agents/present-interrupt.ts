import { t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { type Directory, personOf, type Staff } from "@/lib/org/company/directory";
import { config } from "@/lib/platform/config";
import { findHolders } from "./find-holders";
import { questions } from "./questions";
import type { InterruptRecord } from "./record";
import type { InterruptSummary, InterruptView } from "./schema";
import { questionOf } from "./values/read-question";

// biome-ignore format: a list of columns
type Listed = Pick<
  InterruptRecord,
  "id" | "number" | "status" | "agentThreadId" | "agentInterruptId" | "agent" | "title" | "ownerId" | "answeredById" | "postedAt" | "dueAt" | "closedAt"
> & { cards: { personId: string; open: boolean }[] };

export function summarize(directory: Staff, interrupt: Listed): InterruptSummary {
  const { id, number, status, agent, answeredById, postedAt, dueAt, closedAt } = interrupt;
  const owner = personOf(directory, interrupt.ownerId);
  return {
    ...{ id, number, status, agent, postedAt, dueAt, closedAt },
    threadId: interrupt.agentThreadId,
    interruptId: interrupt.agentInterruptId,
    title: interrupt.title || t("A question"),
    owner: owner.email,
    ownerName: owner.name,
    waitingOn: interrupt.cards.flatMap(({ personId, open }) =>
      open ? personOf(directory, personId).email : [],
    ),
    answeredBy: answeredById && personOf(directory, answeredById).email,
    url: `${config().appUrl}/agents/${id}`,
  };
}

/** Why the caller's token may not answer, whoever its owner is. An agent must not approve its own action. */
export function tokenObstacle({ token }: Caller, { tokenIds }: InterruptRecord): string | null {
  if (!token) return null;
  if (tokenIds.includes(token.id)) return t("The token that posted a question cannot answer it.");
  return token.assistant || !token.scopes.includes("decide")
    ? t("This token cannot answer questions.")
    : null;
}

export function presentInterrupt(
  caller: Caller,
  directory: Directory,
  interrupt: InterruptRecord,
): InterruptView {
  const named = (id: string): { email: string; name: string } => {
    const { email, name } = personOf(directory, id);
    return { email, name };
  };
  const { format, actions, resumeSchema } = questionOf(interrupt);
  const resume: unknown = JSON.parse(interrupt.resume ?? "null");
  const holders = interrupt.pause ? findHolders(interrupt, directory) : [];
  const moves = questions.allowed({ by: caller.id, thread: interrupt, world: directory }, holders);
  return {
    ...summarize(directory, interrupt),
    ...{ resume, format, actions },
    value: JSON.parse(interrupt.value),
    tokenName: interrupt.tokenName,
    decisions: interrupt.resume === null ? null : resumeSchema.parse(resume),
    holders: holders.map(({ by, onBehalfOf }) => ({
      ...named(by),
      standsInFor: onBehalfOf ? named(onBehalfOf).name : null,
    })),
    allowed: (moves as InterruptView["allowed"]).filter(
      (move) => move !== "answer" || !tokenObstacle(caller, interrupt),
    ),
    history: interrupt.history.map(({ type, at, actorId, onBehalfOf, people = [] }) => ({
      ...{ type, at },
      actor: actorId ? named(actorId) : null,
      onBehalfOf: onBehalfOf ? named(onBehalfOf) : null,
      people: people.map(named),
    })),
  };
}
