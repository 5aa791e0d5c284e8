import { ServerResponse } from "node:http";
import { calls } from "@/lib/platform/call";
import { isAction } from "./screen-request";

/**
 * Next.js answers 500 to an action's body that it cannot decode, and has no hook to change that. A call that
 * fails before any action runs is the sender's fault, so the server answers with this class, which says 400.
 */
export class ActionAwareResponse extends ServerResponse {
  // biome-ignore lint/suspicious/noExplicitAny: it stands in for both of Node's overloads
  override writeHead(status: number, ...rest: any[]): this {
    const isSendersFault = status === 500 && isAction(this.req) && !calls.getStore()?.actionReached;
    return super.writeHead(isSendersFault ? 400 : status, ...rest);
  }
}
