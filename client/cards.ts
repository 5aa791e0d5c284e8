import { type Call, CountersignError, pause } from "./http.js";

/** Short enough to pass a proxy that ends a silent call after a minute. */
const WAIT_SECONDS = 30;
const LEAST_MS_BETWEEN_WAITS = 500;

/** An interrupt as it stands in the inbox. */
export interface Card {
  id: string;
  interruptId: string;
  status: "pending" | "answered" | "cancelled";
  /** Its page, where it is answered. */
  url: string;
  /** The addresses of those who may answer. */
  waitingOn: string[];
  resume: unknown;
}

/** Resolves once the card is answered or cancelled. */
export async function untilClosed(call: Call, posted: Card, signal: AbortSignal): Promise<Card> {
  let card = posted;
  while (card.status === "pending") {
    const askedAt = performance.now();
    card = await call<Card>("GET", `/interrupts/${card.id}?wait=${WAIT_SECONDS}`, { signal });
    // A server that is stopping answers at once.
    if (card.status === "pending" && performance.now() - askedAt < LEAST_MS_BETWEEN_WAITS)
      await pause(LEAST_MS_BETWEEN_WAITS, signal);
  }
  return card;
}

type Listed = Pick<Card, "id" | "interruptId">;

/** The waiting cards of threads with this id. A token that may also read finds other people's among them. */
export async function listPending(call: Call, threadId: string, signal?: AbortSignal): Promise<Listed[]> {
  const cards: Listed[] = [];
  const query = new URLSearchParams({ threadId, status: "pending", limit: "100" });
  for (;;) {
    const page = await call<{ items: Listed[]; nextCursor: string | null }>("GET", `/interrupts?${query}`, {
      signal,
    });
    cards.push(...page.items);
    if (!page.nextCursor) return cards;
    query.set("cursor", page.nextCursor);
  }
}

/** Cancels those that are the token's owner's and still wait. Resolves to how many. */
export async function cancelCards(call: Call, cards: Listed[], signal?: AbortSignal): Promise<number> {
  let count = 0;
  for (const { id } of cards) {
    const { allowed } = await call<{ allowed: string[] }>("GET", `/interrupts/${id}`, { signal });
    if (!allowed.includes("cancel")) continue;
    try {
      await call("POST", `/interrupts/${id}/cancel`, { signal });
      count++;
    } catch (error) {
      const wasAnswered = error instanceof CountersignError && error.status === 409;
      if (!wasAnswered) throw error;
    }
  }
  return count;
}
