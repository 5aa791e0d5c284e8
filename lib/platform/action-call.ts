import type { ServerResponse } from "node:http";
import { calls } from "./call";

/** Next.js answers 500 to a body that it cannot decode. A call that fails before any action runs is the sender's fault. */
export function watchActionCall(response: ServerResponse): void {
  const call = calls.getStore();
  const writeHead = response.writeHead.bind(response) as (
    status: number,
    ...rest: unknown[]
  ) => ServerResponse;
  response.writeHead = (status: number, ...rest: unknown[]) =>
    writeHead(status === 500 && !call?.actionReached ? 400 : status, ...rest);
}

export function noteActionReached(): void {
  const call = calls.getStore();
  if (call) call.actionReached = true;
}
