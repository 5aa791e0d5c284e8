import type { Activities } from "@/lib/org/company/activity";
import { db } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import type { HistoryEntry, InterruptRecord } from "./record";
import { readInterrupts } from "./store";

/** What was asked and what was answered, as the files of an audit bundle. This is a stored format. */
export function evidenceOf(interrupt: InterruptRecord): { question: string; answer: string | null } {
  const { id, number, ownerId, agent, tokenName, agentThreadId, agentInterruptId, askIds, resume } =
    interrupt;
  const question = JSON.stringify({
    ...{ id, number, ownerId, agent, tokenName, askIds },
    threadId: agentThreadId,
    interruptId: agentInterruptId,
    value: JSON.parse(interrupt.value),
    responseSchema: JSON.parse(interrupt.responseSchema ?? "null"),
  });
  const onBehalfOf = interrupt.history.find(({ type }) => type === "answered")?.onBehalfOf ?? null;
  return { question, answer: resume && JSON.stringify({ id, onBehalfOf, resume: JSON.parse(resume) }) };
}

/**
 * The link in the company's chain for a step of the history. Finance and admins read that chain and may not see
 * the question, so it holds only the number and a hash.
 */
export function activityOf(
  interrupt: InterruptRecord,
  { type, actorId }: HistoryEntry,
): Activities["entries"] {
  const subject = String(interrupt.number);
  const { question, answer } = evidenceOf(interrupt);
  if (type === "asked") return [{ type: "agent_asked", data: { subject, documentHash: sha256(question) } }];
  if (type === "answered")
    return [{ type: "agent_answered", data: { subject, documentHash: sha256(answer ?? "") } }];
  if (type === "cancelled")
    return [{ type: actorId ? "agent_cancelled" : "agent_orphaned", data: { subject } }];
  return [];
}

export async function readEvidence(number: number): Promise<ReturnType<typeof evidenceOf> | undefined> {
  const row = await db().interrupt.findFirst({ where: { number }, select: { id: true } });
  return row ? (await readInterrupts([row.id])).map(evidenceOf)[0] : undefined;
}
