import type { Directory } from "@/lib/org/company/directory";
import { Problem } from "@/lib/platform/problem";
import { approvals } from "../approvals/approvals";
import { ratesFor } from "../facts/convert-lines";
import { gatherFacts } from "../facts/gather-facts";
import { lacksRate } from "../graph/state";
import type { RequestRecord } from "../model/record";
import { changeOneOfMany } from "./change-one-of-many";
import { requestsAwaitingRates } from "./store";

/** Freezes the rates that now exist. Resolves to whether the request has stopped waiting for any. */
async function resume(directory: Directory, before: RequestRecord, actorId: string | null): Promise<boolean> {
  const rateOf = await ratesFor(before.lines);
  if (!before.lines.filter(lacksRate).some(rateOf)) return false;
  const prepare = async (): Promise<{ fields: object }> => ({
    fields: { request: await gatherFacts(directory, { ...before, before }) },
  });
  const answer = { id: before.id, version: before.version, type: "set_rate", by: actorId, prepare };
  const [after] = await approvals.answer(directory, [answer]);
  // A request that is refused, as for a total that would be absurd, goes on waiting and holds up no other.
  return !(after instanceof Problem || after?.lines.some(lacksRate));
}

/** Gives new rates to the requests that wait for them, oldest first. Resolves to how many have stopped waiting. */
export async function resumeWaiting(actorId: string | null): Promise<number> {
  const waiting = await requestsAwaitingRates();
  const rateOf = await ratesFor(waiting.flatMap(({ lines }) => lines));
  let resumed = 0;
  for (const { id, lines } of waiting) {
    if (!lines.some(rateOf)) continue;
    if (await changeOneOfMany(id, (directory, request) => resume(directory, request, actorId))) resumed++;
  }
  return resumed;
}
