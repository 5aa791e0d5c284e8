import type { Directory } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";
import { approvals } from "../approvals/approvals";
import type { Routed } from "../graph/define-pause";
import { holdersOf, type Pause } from "../graph/pauses";

const PAGE_SIZE = 1000;

/** Waiting requests that are routed alike, as one row, since most are and most stay where they are. */
const ROUTED_ALIKE = `SELECT "requesterId", "policyVersion", pause - 'question' - 'allowed' AS pause, "missedDeadlines", stuck,
    ARRAY(SELECT "personId" FROM card WHERE "requestId" = r.id AND open ORDER BY 1) AS holders, array_agg(id) AS ids
  FROM request r WHERE status IN ('pending', 'changes_requested') GROUP BY 1, 2, 3, 4, 5, 6`;

/** Matches every waiting request's cards to the company as it now is. Threads are not touched. */
export async function rerouteRequests(directory: Directory): Promise<void> {
  // The caller holds the directory alone, so no request can change meanwhile.
  const groups = await sql<Routed & { pause: Pause; stuck: boolean; holders: string[]; ids: string[] }>(
    ROUTED_ALIKE,
  );
  const ids = groups.flatMap((group) => {
    const { holders, stuckBecause } = holdersOf(directory, group);
    const stays =
      group.stuck === (stuckBecause !== null) &&
      holders
        .map(({ by }) => by)
        .sort()
        .join() === group.holders.join();
    return stays ? [] : group.ids;
  });
  for (let start = 0; start < ids.length; start += PAGE_SIZE)
    await approvals.update(directory, ids.slice(start, start + PAGE_SIZE), "reroute");
}
