import pLimit from "p-limit";
import { t } from "@/lib/language";
import { now } from "@/lib/platform/clock";
import { openTransaction } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { Cards } from "./cards";
import type { AnswerRule, Asker, Holder } from "./pause";
import { holdersOf, kindOf } from "./pause";
import { type Graph, type RunInput, runGraph } from "./run-graph";
import { saver } from "./saver";
import { type Act, type Answer, type LoopSetup, PLAIN_REFUSALS, type Refusals, type Rewind } from "./setup";
import { type Move, openCardHolders, type Thread } from "./thread";

// Threads that run together share their round trips, and the database works while the graph does.
const THREADS_AT_ONCE = 32;

/** Joins the caller's transaction, or else begins one. */
function atomically<Value>(work: () => Promise<Value>): Promise<Value> {
  return openTransaction.getStore() ? work() : transaction(work);
}

/** The thread of a call that had one item. A refusal is thrown. */
export function only<Row>([result]: (Row | Problem)[]): Row {
  if (result instanceof Problem) throw result;
  return result as Row;
}

/**
 * Runs a graph's threads, so that each pause is answered exactly once and only by someone who may. A call locks
 * its rows, checks, runs the graph, and saves rows and checkpoints in one transaction. Of two answers at once,
 * the second waits for the lock, and then finds that the version has moved on.
 */
export class Loop<Row extends Thread, World, State, Held extends Holder = Holder, Note = undefined> {
  private readonly cards: Cards<Row, World, Held>;
  private readonly graph: Graph;
  private readonly refusals: Refusals<Row, World>;

  constructor(private readonly setup: LoopSetup<Row, World, State, Held, Note>) {
    this.cards = new Cards(setup.pauses);
    this.graph = setup.graph.compile({ checkpointer: saver });
    this.refusals = setup.refusals ?? PLAIN_REFUSALS;
  }

  /** Runs new threads to their first pause, or their end. */
  start(
    world: World,
    starts: { thread: Row; input: State; by: string | null; note?: Note }[],
  ): Promise<Row[]> {
    return atomically(async () => {
      const moves: Move<Row, State, Note>[] = [];
      for (const { thread, input, by, note } of starts) {
        const move = await this.run({ by, thread, world }, "start", { restart: input });
        moves.push({ ...move, note, before: null });
      }
      return this.setup.store.save(moves, world);
    });
  }

  /** Resumes threads. An answer that is refused leaves the rest to go through. */
  answer(world: World, answers: Answer<Row, Held, Note>[]): Promise<(Row | Problem)[]> {
    return this.change(world, answers, async (asker, { type, version, prepare }) => {
      const { thread, by } = asker;
      const rule = this.answersTo(thread).get(type);
      if (!rule || version !== thread.version) throw await this.refusals.tooLate(asker);
      const holder = holdersOf(this.setup.pauses, thread, world).holders.find((held) => held.by === by);
      if (!allows(rule, asker, Boolean(holder))) throw this.refusals.forbidden(asker, type);
      // Checked before the thread is touched: LangGraph keeps an answer even if its node then throws.
      const { fields = {}, note } = (await prepare?.(thread, holder)) ?? {};
      const resume = { ...parseInput(rule.schema, fields), type };

      const answered = { open: false, answer: type, answeredAt: now().toISOString() };
      const cards = thread.cards.map((card) =>
        holder && rule.notedOnCard && [by, holder.onBehalfOf].includes(card.personId)
          ? { ...card, ...answered }
          : card,
      );
      const undo = rule.undoable && { reopenCheckpointId: thread.checkpointId, deciderId: by };
      return { ...(await this.run(asker, type, { resume }, { cards, ...undo })), note };
    });
  }

  /** Moves threads in one of the setup's `rewinds`, with the same checks as an answer. */
  rewind(world: World, rewinds: Rewind<Row, State, Note>[]): Promise<(Row | Problem)[]> {
    return this.change(world, rewinds, async (asker, { type, version, prepare }) => {
      const { thread, by } = asker;
      const rule = this.setup.rewinds?.[type];
      if (!rule?.isPossible(thread) || version !== thread.version) throw await this.refusals.tooLate(asker);
      if (!rule.allows(asker)) throw this.refusals.forbidden(asker, type);
      const input = await prepare(thread);
      const move = await this.run(asker, type, input);
      // Someone who takes back their own answer finds its card where it was, and not at the end of their inbox.
      const askedAt = "update" in input && thread.cards.find(({ personId }) => personId === by)?.askedAt;
      move.after.cards = move.after.cards.map((card) =>
        askedAt && card.personId === by ? { ...card, askedAt } : card,
      );
      return { ...move, note: input.note };
    });
  }

  /** Moves cards to match the world, or acts on deadlines that have passed. The threads stay at their pauses. */
  updateCards(world: World, ids: string[], how: "reroute" | "missDeadline"): Promise<Row[]> {
    return atomically(async () => {
      const moves = (await this.setup.store.lock(ids)).flatMap((thread) => this.cards[how](thread, world));
      return this.setup.store.save(moves, world);
    });
  }

  /** The answers and rewinds that someone may give now. Screens offer exactly what the calls above accept. */
  allowed(asker: Asker<Row, World>, holders: Held[]): string[] {
    const isHolder = holders.some(({ by }) => by === asker.by);
    const answers = [...this.answersTo(asker.thread)].filter(([, rule]) => allows(rule, asker, isHolder));
    const rewinds = Object.entries(this.setup.rewinds ?? {}).filter(
      ([, rule]) => rule.isPossible(asker.thread) && rule.allows(asker),
    );
    return [...answers, ...rewinds].map(([type]) => type);
  }

  private answersTo({ pause }: Row): Map<string, AnswerRule<Row, World>> {
    return new Map(pause ? Object.entries(kindOf(this.setup.pauses, pause).answers) : []);
  }

  /** Locks the threads, makes a move on each, and saves them all. */
  private change<Item extends Act>(
    world: World,
    items: Item[],
    makeMove: (asker: Asker<Row, World>, item: Item) => Promise<Move<Row, State, Note>>,
  ): Promise<(Row | Problem)[]> {
    const { store, canSee = () => true } = this.setup;
    return atomically(async () => {
      const locked = new Map((await store.lock(items.map(({ id }) => id))).map((row) => [row.id, row]));
      const taken = new Set<string>();
      const attempt = async (item: Item): Promise<Move<Row, State, Note>> => {
        const thread = locked.get(item.id);
        if (!thread || !canSee({ by: item.by, thread, world })) throw this.refusals.missing();
        if (taken.has(thread.id))
          throw new Problem("conflict", t("An earlier item is about this request too."));
        taken.add(thread.id);
        return makeMove({ by: item.by, thread, world }, item);
      };
      const limit = pLimit(THREADS_AT_ONCE);
      const results = await limit
        .map(items, (item) => attempt(item).catch(keepRefusal))
        .finally(limit.clearQueue);
      const moves = results.flatMap((result) => (result instanceof Problem ? [] : result));
      const saved = (await store.save(moves, world)).values();
      return results.map((result) => (result instanceof Problem ? result : (saved.next().value as Row)));
    });
  }

  /** Runs the graph, and takes the thread's cards and deadline from where it stops. */
  private async run(
    { by, thread: before, world }: Asker<Row, World>,
    cause: string,
    input: RunInput<State>,
    changes: Partial<Thread> = {},
  ): Promise<Move<Row, State, Note>> {
    const context = this.setup.contextOf?.(before, world);
    const { state, ...stop } = await runGraph(this.graph, before, input, context);
    const { pause } = stop;
    const continues =
      pause &&
      pause.type === before.pause?.type &&
      kindOf(this.setup.pauses, pause).continues?.(pause, before.pause, cause);
    const after = this.cards.matchToHolders(
      {
        ...before,
        ...stop,
        ...(!continues && this.cards.newClock(stop)),
        version: before.version + 1,
        reopenCheckpointId: null,
        deciderId: null,
        ...changes,
      },
      world,
    );
    const alreadyAsked = continues ? openCardHolders(before) : [];
    const asked = openCardHolders(after).filter((id) => !alreadyAsked.includes(id));
    return {
      cause,
      by,
      before,
      after,
      state,
      asked: pause && (!continues || asked.length > 0) ? asked : null,
    };
  }
}

function allows<Row, World>(
  rule: AnswerRule<Row, World>,
  asker: Asker<Row, World>,
  isHolder: boolean,
): boolean {
  return rule.allows?.({ isHolder, ...asker }) ?? isHolder;
}

/** A refusal comes before the graph runs. Any other error may have come after a write, so it fails the whole call. */
function keepRefusal(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}
