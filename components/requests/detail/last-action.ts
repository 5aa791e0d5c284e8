import type { RequestView } from "@/lib/expenses/queries/view-schema";
import type { Result } from "@/lib/platform/problem";
import { attempt } from "../../data/use-command";

/** A decision that can be taken back, at the version that it left its request in. */
export interface Undoable {
  id: string;
  number: number;
  version: number;
}

// It outlives the card that it was given on, and is set as an action is sent, so that Undo can wait for its answer.
let last: Promise<Undoable[]> = Promise.resolve([]);

export function lastAction(): Promise<Undoable[]> {
  return last;
}

/** Each decision raises its request's version by one. */
export function onceDecided({ id, number, version }: Undoable): Undoable {
  return { id, number, version: version + 1 };
}

/**
 * Makes a call the one that Undo takes back. If it is refused, there is nothing to undo. If no answer comes it
 * may still have gone through, so Undo tries the requests that were `sent`.
 */
export function asLastAction<Value>(
  call: Promise<Result<Value>>,
  sent: Undoable[],
  decisionsIn: (value: Value) => Undoable[],
): Promise<Result<Value>> {
  last = attempt(() => call).then((result) => {
    if (result.ok) return decisionsIn(result.value);
    return result.failure.code === "server_error" ? sent.map(onceDecided) : [];
  });
  return call;
}

export function undoableIn(request: RequestView): Undoable[] {
  return request.allowed.includes("reopen") ? [request] : [];
}

/** The same, for an answer to one request. */
export function asLastAnswer(
  sent: Undoable,
  call: Promise<Result<RequestView>>,
): Promise<Result<RequestView>> {
  return asLastAction(call, [sent], undoableIn);
}
