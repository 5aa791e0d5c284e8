import pLimit from "p-limit";
import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { commitChanges } from "./apply-run";
import { bulkResult } from "./bulk-result";
import { decide } from "./decide-request";
import { bulkDecisionSchema } from "./input-schema";
import { lockRequests, visible } from "./read-requests";
import type { RequestChange } from "./record";
import type { BulkResult } from "./view-schema";

// Threads that run together share their round trips, and the database works while the graph does.
const THREADS_AT_ONCE = 32;

/** Approves or rejects many requests in one transaction. An item that is refused leaves the rest to go through. */
export async function decideInBulk(caller: Person, input: unknown): Promise<BulkResult> {
  const { decisions } = parseInput(bulkDecisionSchema, input);
  return command(caller, async (scope) => {
    const locked = await lockRequests(decisions.map(({ requestId }) => requestId));
    const changes = new Map<string, RequestChange | null>();
    const results = await pLimit(THREADS_AT_ONCE).map(decisions, ({ requestId, ...decision }) =>
      bulkResult(requestId, async () => {
        const request = visible(scope.actor, locked.get(requestId.toLowerCase()));
        if (changes.has(request.id))
          throw new Problem("conflict", t("An earlier item is about this request too."));
        changes.set(request.id, null);
        changes.set(request.id, await decide(scope, request, decision));
      }),
    );
    await commitChanges(
      scope.directory,
      [...changes.values()].filter((change) => change !== null),
    );
    return { results };
  });
}
