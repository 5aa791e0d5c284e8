import { Command, type Interrupt } from "@langchain/langgraph";
import { type Card, cancelCards, listPending, untilClosed } from "./cards.js";
import { type Call, type Connection, connect } from "./http.js";
import { type Question, questionsOf, type Readable } from "./questions.js";

export interface Options extends Connection {
  /** The addresses of those who may answer. By default, the token's owner. */
  ask?: string[];
  /** The agent's name on its cards. By default, the token's. */
  agent?: string;
  /** Hears of each card that waits for an answer. By default its address is printed. */
  onAsk?(card: Card): unknown;
}

/** A card was cancelled, so its thread stays paused. */
export class CancelledError extends Error {
  override name = "CancelledError";

  constructor(readonly card: Card) {
    super(`The question was cancelled: ${card.url}`);
  }
}

/** A compiled graph, an `entrypoint`, or what `createAgent` returns. */
interface Runnable {
  invoke(input: never, config: never): Promise<unknown>;
}

interface Config {
  configurable: { thread_id: string };
  /** Stops the run or the wait. Cards stay in the inbox, and a later run picks them up. */
  signal?: AbortSignal;
}

interface Thread extends Options {
  call: Call;
  threadId: string;
  signal?: AbortSignal;
}

function printCard({ waitingOn, url }: Card): void {
  console.error(`Waiting for ${waitingOn.join(" or ") || "an answer"}: ${url}`);
}

/** One by one, so that the inbox has them in the graph's order. */
async function post(thread: Thread, questions: Question[]): Promise<Card[]> {
  const { call, threadId, ask, agent, signal, onAsk = printCard } = thread;
  const cards: Card[] = [];
  for (const { key, value, response_schema: responseSchema } of questions) {
    const body = { threadId, interruptId: key, value, responseSchema, ask, agent };
    cards.push(await call<Card>("POST", "/interrupts", { body, signal }));
  }
  for (const card of cards) if (card.status === "pending") await onAsk(card);
  return cards;
}

/** A node that ran again after a restart may now ask something else. Nothing waits on its old card. */
async function cancelOutdated({ call, threadId, signal }: Thread, questions: Question[]): Promise<void> {
  const outdated = (await listPending(call, threadId, signal)).filter(({ interruptId }) =>
    questions.some(({ id, key }) => interruptId.startsWith(`${id}:`) && interruptId !== key),
  );
  await cancelCards(call, outdated, signal);
}

/** A step cannot end without all of its answers, so one cancelled card cancels the rest. */
async function answersTo({ call, signal }: Thread, cards: Card[]): Promise<unknown[]> {
  const over = new AbortController();
  const answerTo = async (posted: Card): Promise<unknown> => {
    const card = await untilClosed(
      call,
      posted,
      AbortSignal.any(signal ? [signal, over.signal] : [over.signal]),
    );
    if (card.status === "cancelled") throw new CancelledError(card);
    return card.resume;
  };
  try {
    return await Promise.all(cards.map(answerTo));
  } catch (error) {
    over.abort();
    if (error instanceof CancelledError) await cancelCards(call, cards, signal);
    throw error;
  }
}

/**
 * Like `graph.invoke`, but each interrupt goes to the inbox and is resumed with its answer, until the graph ends.
 * A thread that has not ended is picked up where it stands, and `input` is ignored. Pass `null` to do only that.
 */
export async function runWithApprovals<Graph extends Runnable>(
  graph: Graph,
  input: Parameters<Graph["invoke"]>[0] | null,
  config: NonNullable<Parameters<Graph["invoke"]>[1]> & Config,
  options: Options = {},
): Promise<Awaited<ReturnType<Graph["invoke"]>>> {
  const { configurable, signal }: Partial<Config> = config ?? {};
  const threadId = String(configurable?.thread_id ?? "");
  if (!threadId) throw new TypeError("Pass a config with `configurable.thread_id`.");
  const thread = { ...options, call: connect(options), threadId, signal };
  // `createAgent` wraps its graph.
  const readable = ("graph" in graph ? graph.graph : graph) as Readable;
  if (!readable.checkpointer) throw new TypeError("Give the graph a checkpointer, or it cannot pause.");

  const isUnfinished = (await readable.getState(config)).tasks.length > 0;
  const resumed = new Set<string>();
  // The stored interrupts are not used: after a crash they may include some that have had their answer.
  let next: unknown = isUnfinished ? null : input;
  for (;;) {
    const result = await graph.invoke(next as never, config as never);
    const interrupts = (result as { __interrupt__?: Interrupt[] } | null | undefined)?.__interrupt__ ?? [];
    if (interrupts.length === 0) return result as Awaited<ReturnType<Graph["invoke"]>>;

    const questions = await questionsOf(readable, config, interrupts);
    if (questions.some(({ key }) => resumed.has(key)))
      throw new Error(
        "The graph asked again what was just answered, under the same id. Use LangGraph 1.7 or newer.",
      );
    if (next === null) await cancelOutdated(thread, questions);
    const answers = await answersTo(thread, await post(thread, questions));
    for (const { key } of questions) resumed.add(key);
    next = new Command({
      resume: Object.fromEntries(questions.map(({ id }, index) => [id, answers[index]])),
    });
  }
}

/** Takes a thread's waiting cards out of the inbox, from any process. Resolves to how many. */
export async function cancelApprovals(threadId: string, connection: Connection = {}): Promise<number> {
  if (!threadId) throw new TypeError("Pass the thread's id.");
  const call = connect(connection);
  return cancelCards(call, await listPending(call, threadId));
}
