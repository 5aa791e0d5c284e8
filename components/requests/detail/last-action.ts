import type { RequestView } from "@/lib/expenses/queries/view-schema";
import type { Result } from "@/lib/platform/problem";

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

/** Makes a call the one that Undo takes back. If it is refused, there is nothing to undo. */
export function asLastAction<Value>(
  call: Promise<Result<Value>>,
  decisionsIn: (value: Value) => Undoable[],
): Promise<Result<Value>> {
  last = call.then(
    (result) => (result.ok ? decisionsIn(result.value) : []),
    () => [],
  );
  return call;
}

export function undoableIn(request: RequestView): Undoable[] {
  return request.allowed.includes("reopen") ? [request] : [];
}

/** The same, for an answer to one request. */
export function asLastAnswer(call: Promise<Result<RequestView>>): Promise<Result<RequestView>> {
  return asLastAction(call, undoableIn);
}
