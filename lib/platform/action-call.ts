import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import { processWide } from "./process-wide";

const calls = processWide("action call", () => new AsyncLocalStorage<{ reached: boolean }>());

/** Next.js answers 500 to a body that it cannot decode. A call that fails before any action runs is the sender's fault. */
export function watchActionCall(response: ServerResponse, handle: () => void): void {
  const call = { reached: false };
  const writeHead = response.writeHead.bind(response) as (
    status: number,
    ...rest: unknown[]
  ) => ServerResponse;
  response.writeHead = (status: number, ...rest: unknown[]) =>
    writeHead(status === 500 && !call.reached ? 400 : status, ...rest);
  calls.run(call, handle);
}

export function noteActionReached(): void {
  const call = calls.getStore();
  if (call) call.reached = true;
}
