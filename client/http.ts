import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;
/** Longer than any wait that the server is asked for. A connection can die without a word. */
const TIMEOUT_MS = 60_000;

export interface Connection {
  /** By default `COUNTERSIGN_URL`, or else `http://127.0.0.1:3000`. */
  url?: string;
  /** An API token with the scope `ask`. By default `COUNTERSIGN_TOKEN`. */
  token?: string;
  /** Hears of each call that will be tried again. By default the first of a run of them is printed. */
  onRetry?(reason: string, attempt: number): void;
}

/** The server refused a call, and would refuse it again. */
export class CountersignError extends Error {
  override name = "CountersignError";

  constructor(
    message: string,
    /** The HTTP status. */
    readonly status: number,
  ) {
    super(message);
  }
}

export type Call = <Answer>(
  method: "GET" | "POST",
  path: string,
  extra?: { body?: object; signal?: AbortSignal },
) => Promise<Answer>;

interface Reply {
  /** 0 if none came. */
  status: number;
  json?: { detail?: string };
  /** What to say of it, if it is no success. */
  reason: string;
  retryAfterMs?: number;
}

function parseOrNothing(text: string): Reply["json"] {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

async function sendOnce(url: URL, init: RequestInit, signal?: AbortSignal): Promise<Reply> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new Error("it took too long")), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      ...init,
      // A redirect would drop the token, and the refusal would then blame it.
      redirect: "manual",
      signal: AbortSignal.any(signal ? [signal, timeout.signal] : [timeout.signal]),
    });
    const { status, headers } = response;
    const json = parseOrNothing(await response.text());
    const reason = json?.detail ?? `${url.origin} answered ${status}, and not as Countersign does.`;
    return { status, json, reason, retryAfterMs: Number(headers.get("Retry-After")) * 1000 };
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    return { status: 0, reason: `${url.origin} did not answer (${message || code}).` };
  } finally {
    clearTimeout(timer);
  }
}

function printFirst(reason: string, attempt: number): void {
  if (attempt === 1) console.error(`${reason} Trying again until it works.`);
}

/** Rejects with the signal's own reason, as `fetch` does. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** An answer may take days, so a call outlasts any restart or rate limit. Each is safe to repeat. */
export function connect({
  url = process.env.COUNTERSIGN_URL || "http://127.0.0.1:3000",
  token = process.env.COUNTERSIGN_TOKEN,
  onRetry = printFirst,
}: Connection): Call {
  if (!token)
    throw new TypeError("Set COUNTERSIGN_TOKEN, or pass `token`. Make one at Account, with “Ask people”.");
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new TypeError(`Countersign's address must be like https://expenses.example.com, and is “${url}”.`);
  const headers = new Headers({
    Authorization: `Bearer ${token.trim()}`,
    "Content-Type": "application/json",
  });

  return async (method, path, { body, signal } = {}) => {
    const address = new URL(`/api/v1${path}`, url);
    const init = { method, headers, body: JSON.stringify(body) };
    for (let attempt = 1; ; attempt++) {
      const { status, json, reason, retryAfterMs } = await sendOnce(address, init, signal);
      if (json && status >= 200 && status < 300) return json as never;
      if (status !== 0 && status !== 429 && status < 500) throw new CountersignError(reason, status);
      onRetry(reason, attempt);
      const backOff = Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1), LONGEST_PAUSE_MS);
      // At random, so that agents which lost one server do not all come back at once.
      await pause(retryAfterMs || backOff * (0.5 + Math.random() / 2), signal);
    }
  };
}
