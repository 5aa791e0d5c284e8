import { setTimeout as sleep } from "node:timers/promises";

const ANSWER_WITHIN_MS = 30_000;
const GIVE_UP_AFTER_MS = 180_000;

/** What clients asked for and what they were told. The checker compares it with what is stored. */
export function emptyLedger() {
  return {
    submissions: [],
    moves: [],
    payouts: [],
    closings: [],
    corrections: [],
    batches: [],
    /** The address of each person who was advanced a dollar. */
    advances: [],
    questions: [],
    surprises: [],
    retries: 0,
  };
}

/** A refusal after a lost answer may be the product refusing to do the same thing twice. */
export function outcomeOf(status: number, answerWasLost: boolean) {
  if (status < 300) return "done";
  return answerWasLost ? "unsure" : "refused";
}

/** Calls the servers in turn, as a load balancer would, and repeats a call until it has an answer. */
export function callerOf(urls: string[], tokens: Record<string, string>, ledger, signal: AbortSignal) {
  let turn = 0;

  async function once(who, method, path, body, headers) {
    const response = await fetch(`${urls[turn++ % urls.length]}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${tokens[who]}`, ...headers },
      body: body instanceof FormData ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
    return { status: response.status, body: await response.json() };
  }

  return async function call(who: string, method: string, path: string, body?: unknown, headers = {}) {
    const deadline = Date.now() + GIVE_UP_AFTER_MS;
    let answerWasLost = false;
    for (let attempt = 0; Date.now() < deadline; attempt++) {
      signal.throwIfAborted();
      const answer = await once(who, method, path, body, headers).catch((error) => {
        answerWasLost ||= error.cause?.code !== "ECONNREFUSED";
      });
      if (answer) {
        // No client asks for what it may not do, and an outage must be told as one.
        if (![200, 201, 409, 503].includes(answer.status) && !/already closed/.test(answer.body.detail))
          ledger.surprises.push(`${method} ${path} answered ${answer.status}: ${answer.body.detail}`);
        if (answer.status < 500 || (answer.status === 500 && attempt > 20))
          return { ...answer, answerWasLost, outcome: outcomeOf(answer.status, answerWasLost) };
        answerWasLost = true;
      }
      ledger.retries++;
      await sleep(Math.min(attempt * 50, 500));
    }
    throw new Error(`${method} ${path} had no answer for ${GIVE_UP_AFTER_MS / 1000} seconds.`);
  };
}
