import type { Directory } from "@/lib/company/directory";
import { sql } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import { applyRun, commitChanges } from "@/lib/requests/apply-run";
import { gatherFacts } from "@/lib/requests/gather-facts";
import { selectRequests } from "@/lib/requests/read-requests";
import type { RequestRecord } from "@/lib/requests/record";
import { resumeThread } from "@/lib/requests/thread";
import { lacksRate } from "@/lib/workflow/state";
import type { StoredRate } from "./choose-rate";
import { ratesFor } from "./convert-lines";
import type { RatesSaved } from "./schema";

export function requestsAwaitingRates(): Promise<RequestRecord[]> {
  return selectRequests("request r WHERE status = 'pending' AND pause->>'type' = 'rate' ORDER BY number", []);
}

/** Freezes the rates that now exist. Resolves to whether the request has stopped waiting for any. */
async function resume(directory: Directory, before: RequestRecord, actorId: string | null): Promise<boolean> {
  const rateOf = await ratesFor(before.lines);
  if (!before.lines.filter(lacksRate).some(rateOf)) return false;
  const request = await gatherFacts(directory, { ...before, before }).catch((error: unknown) => {
    // Such as a total that would be absurd. That request goes on waiting, and must not hold up the rest.
    if (error instanceof Problem) return null;
    throw error;
  });
  if (!request) return false;
  const run = await resumeThread(directory, before, { type: "set_rate", request });
  // Saved one by one, so that each is checked against budgets and splits with those before it.
  await commitChanges(directory, [
    applyRun(directory, { before, shell: before, run, event: { type: "set_rate", actorId, data: {} } }),
  ]);
  return !request.lines.some(lacksRate);
}

/** Saves rates, and gives them to the requests that wait for them. The caller holds the directory alone. */
export async function storeRates(
  directory: Directory,
  rates: Omit<StoredRate, "setById">[],
  setById: string | null,
): Promise<RatesSaved> {
  const saved = await sql(
    `INSERT INTO rate (currency, date, source, rate, "setById")
     SELECT currency, date, source, rate, $2::uuid FROM json_populate_recordset(null::rate, $1)
     ON CONFLICT (currency, date, source) DO UPDATE SET rate = excluded.rate, "setById" = excluded."setById"
     WHERE rate.rate <> excluded.rate RETURNING true`,
    [JSON.stringify(rates), setById],
  );
  const waiting = await requestsAwaitingRates();
  let resumed = 0;
  for (const request of waiting) if (await resume(directory, request, setById)) resumed++;
  return { saved: saved.length, resumed };
}
