import { createHash } from "node:crypto";
import type { Interrupt, Pregel, StateSnapshot } from "@langchain/langgraph";

/** What is read of a graph. Its copy of LangGraph may be another than ours, so nothing tests its class. */
export type Readable = Pick<Pregel<never, never>, "getState" | "checkpointer">;

export interface Question extends Interrupt {
  id: string;
  /** Its `interruptId` in Countersign, which is the same after a restart. It starts with `id`. */
  key: string;
}

/** By interrupt id, how many earlier interrupts of the same node have been answered. */
async function countAnswers(
  graph: Readable,
  state: StateSnapshot,
  counts: Map<unknown, number>,
): Promise<void> {
  const saved =
    typeof graph.checkpointer === "object" ? await graph.checkpointer.getTuple(state.config) : undefined;
  for (const task of state.tasks) {
    const answers = saved?.pendingWrites?.find(
      ([id, channel]) => id === task.id && channel === "__resume__",
    )?.[2];
    for (const { id } of task.interrupts) counts.set(id, Array.isArray(answers) ? answers.length : 0);
    if (task.state && "tasks" in task.state) await countAnswers(graph, task.state, counts);
  }
}

/**
 * Before 1.7, LangGraph gives all of a node's interrupts one id, and a node that runs again may ask something
 * else. So a key also holds the question's turn and content, and no answer is ever used for another question.
 */
export async function questionsOf(
  graph: Readable,
  config: object,
  interrupts: Interrupt[],
): Promise<Question[]> {
  const counts = new Map<unknown, number>();
  await countAnswers(graph, await graph.getState(config, { subgraphs: true }), counts);
  return interrupts.map(({ id, value = null, ...rest }) => {
    if (!id) throw new TypeError("An interrupt has no id. This needs LangGraph 1.0 or newer.");
    const content = createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
    return { ...rest, id, value, key: `${id}:${counts.get(id) ?? 0}:${content}` };
  });
}
