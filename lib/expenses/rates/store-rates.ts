import type { Directory } from "@/lib/org/company/directory";
import { Problem } from "@/lib/platform/problem";
import { approvals } from "../approvals/approvals";
import { ratesFor } from "../facts/convert-lines";
import { gatherFacts } from "../facts/gather-facts";
import { lacksRate } from "../graph/state";
import type { StoredRate } from "../model/choose-rate";
import type { RequestRecord } from "../model/record";
import type { RatesSaved } from "./schema";
import { requestsAwaitingRates, upsertRates } from "./store";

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

/** Saves rates, and gives them to the requests that wait for them. The caller holds the directory alone. */
export async function storeRates(
  directory: Directory,
  rates: Omit<StoredRate, "setById">[],
  setById: string | null,
): Promise<RatesSaved> {
  const saved = await upsertRates(rates, setById);
  const waiting = await requestsAwaitingRates();
  let resumed = 0;
  // One by one, so that each is checked against budgets and splits with those before it.
  for (const request of waiting) if (await resume(directory, request, setById)) resumed++;
  return { saved: saved.length, resumed };
}
