import { type Checkpoint, Command, INTERRUPT, isInterrupted } from "@langchain/langgraph";
import type { Pause } from "./pause";
import { type RunNotes, saver } from "./saver";
import type { Thread } from "./thread";

// An inherited variable would send every thread's state to LangSmith, or print it.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
}

/** The little that is used of a compiled `StateGraph`. */
export interface Graph {
  invoke(input: never, options: object): Promise<unknown>;
}

/** What a run is given: new input, an answer to the pause, or new values at the pause of the last answer. */
export type RunInput<State> = { restart: Partial<State> } | { resume: object } | { update: Partial<State> };

export interface Run<State> extends Pick<Thread, "checkpointId" | "interruptId" | "pause"> {
  state: State;
}

function invocation<State>(thread: Thread, input: RunInput<State>): { input: unknown; from: string } {
  // New input drops the pause, if there is one, and keeps the channels that it does not name.
  if ("restart" in input) return { input: input.restart, from: thread.checkpointId };
  // Both ids are named, or a host whose clock is behind would resume an older checkpoint.
  if ("resume" in input) {
    const resume = { [thread.interruptId ?? ""]: input.resume };
    return { input: new Command({ resume }), from: thread.checkpointId };
  }
  // An update at an old checkpoint makes a new branch, which pauses again. A resume there would not pause.
  const update = input.update as Record<string, unknown>;
  return { input: new Command({ update }), from: thread.reopenCheckpointId ?? thread.checkpointId };
}

/** Leaves out LangGraph's own channels. */
function stateOf<State>({ channel_values }: Checkpoint): State {
  return Object.fromEntries(
    Object.entries(channel_values).filter(([name]) => !/^(__|branch:)/.test(name)),
  ) as State;
}

/** Runs a thread to its next `interrupt()` or its end, and saves one checkpoint there. */
export async function runGraph<State>(
  graph: Graph,
  thread: Thread,
  given: RunInput<State>,
  context?: object,
): Promise<Run<State>> {
  const { input, from } = invocation(thread, given);
  const notes: RunNotes = { headId: thread.checkpointId || undefined };
  const updates = await graph.invoke(input as never, {
    configurable: { thread_id: thread.id, run: notes, ...(from && { checkpoint_id: from }) },
    context,
    durability: "exit",
    // The default streams the whole state after each step, which costs more than the nodes do.
    streamMode: "updates",
  });
  const [paused] = (updates as unknown[]).find(isInterrupted<Pause>)?.[INTERRUPT] ?? [];
  const interruptId = paused?.id ?? null;
  const { saved } = notes;
  // LangGraph reports no error for a resume that matches nothing.
  if (!saved || saved.id === from || ("resume" in given && interruptId === thread.interruptId))
    throw new Error(`Thread ${thread.id} did not move.`);
  return { state: stateOf(saved), checkpointId: saved.id, interruptId, pause: paused?.value ?? null };
}

export async function stateAt<State>(threadId: string, checkpointId: string): Promise<State> {
  const saved = await saver.getTuple({ configurable: { thread_id: threadId, checkpoint_id: checkpointId } });
  if (!saved) throw new Error(`Thread ${threadId} has no checkpoint ${checkpointId}.`);
  return stateOf(saved.checkpoint);
}
