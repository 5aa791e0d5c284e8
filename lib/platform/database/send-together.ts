import { type OpenTransaction, openTransaction } from "./database";

type Send<Item, Answer> = (items: Item[]) => Promise<Answer>;

/**
 * Lets the commands of a group make one call in place of one each. It is given the items of them all, and each
 * gets the whole answer. Outside a group it is an ordinary call.
 */
export function sentTogether<Item, Answer>(send: Send<Item, Answer>): Send<Item, Answer> {
  return (items) => openTransaction.getStore()?.share?.(send, items) ?? send(items);
}

interface Batch {
  items: unknown[];
  callers: OpenTransaction[];
  answer: Promise<unknown>;
  start(): void;
}

/** Runs works side by side in one transaction. Their `sentTogether` calls go out when all are waiting on one, or done. */
export async function sharedCalls<Value>(
  open: OpenTransaction,
  works: ((own: OpenTransaction) => Promise<Value>)[],
): Promise<Value[]> {
  const batches = new Map<unknown, Batch>();
  const unfinished = new Set<OpenTransaction>();
  const paused = new Set<OpenTransaction>();

  /** Each work has its own view of the transaction, which notes whether it has written. */
  async function inView<Result>(view: OpenTransaction, work: () => Promise<Result>): Promise<Result> {
    try {
      return await openTransaction.run(view, work);
    } finally {
      open.failure ??= view.failure;
      open.usedPrisma ||= view.usedPrisma;
      view.connection = undefined;
    }
  }

  function batchFor(send: Send<never, unknown>): Batch {
    const [items, callers]: [never[], OpenTransaction[]] = [[], []];
    let start = (): void => undefined;
    const answer = new Promise<void>((resolve) => {
      start = resolve;
    }).then(() => {
      const view = { ...open };
      return inView(view, () => send(items)).finally(() => {
        for (const caller of callers) caller.hasWritten ||= view.hasWritten;
      });
    });
    return { items, callers, answer, start };
  }

  function sendIfAllWait(): void {
    if (paused.size < unfinished.size) return;
    for (const { start } of batches.values()) start();
    batches.clear();
    paused.clear();
  }

  const views = works.map((work) => {
    const own: OpenTransaction = {
      ...open,
      share<Item, Answer>(send: Send<Item, Answer>, items: Item[]) {
        const batch = batches.get(send) ?? batchFor(send);
        batches.set(send, batch);
        batch.items.push(...items);
        batch.callers.push(own);
        paused.add(own);
        sendIfAllWait();
        return batch.answer as Promise<Answer>;
      },
    };
    unfinished.add(own);
    return { own, work };
  });
  // All are waited for, so that none is still sending when the transaction rolls back.
  const outcomes = await Promise.allSettled(
    views.map(({ own, work }) =>
      inView(own, () => work(own)).finally(() => {
        unfinished.delete(own);
        paused.delete(own);
        sendIfAllWait();
      }),
    ),
  );
  return outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}
