import type { Directory } from "@/lib/company/directory";
import { daysFromNow, now } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { readRequests } from "./read-requests";
import type { RequestChange, RequestRecord } from "./record";
import { dealCards, openCardHolders, type Routed, whereabouts } from "./routing";
import { saveRequests } from "./save-requests";

const PAGE_SIZE = 1000;

function reroute(directory: Directory, before: RequestRecord): RequestChange[] {
  let after = dealCards(directory, before);
  const moved = after.cards.some((card) => !before.cards.includes(card));
  if (!moved) return after.stuck === before.stuck ? [] : [{ before, after, events: [] }];
  const people = openCardHolders(after);
  // When it passes to new hands altogether, they get the whole deadline.
  if (before.pause?.type === "review" && !openCardHolders(before).some((id) => people.includes(id))) {
    const dueAt = daysFromNow(before.pause.step.deadlineDays).toISOString();
    after = dealCards(directory, { ...before, waitingSince: now().toISOString(), dueAt, missedDeadlines: 0 });
  }
  return [
    {
      before,
      after,
      events: [{ type: "rerouted", actorId: null, data: { people: openCardHolders(after) } }],
    },
  ];
}

/** Waiting requests that are routed alike, as one row, since most are and most stay where they are. */
const ROUTED_ALIKE = `SELECT "requesterId", "policyVersion", pause - 'question' - 'allowed' AS pause, "missedDeadlines", stuck,
    ARRAY(SELECT "personId" FROM card WHERE "requestId" = r.id AND open ORDER BY 1) AS holders, array_agg(id) AS ids
  FROM request r WHERE status IN ('pending', 'changes_requested') GROUP BY 1, 2, 3, 4, 5, 6`;

/** Matches every waiting request's cards to the company as it now is. Threads are not touched. */
export async function rerouteRequests(directory: Directory): Promise<void> {
  // The caller holds the directory alone, so no request can change meanwhile.
  const groups = await sql<Routed & { stuck: boolean; holders: string[]; ids: string[] }>(ROUTED_ALIKE);
  const ids = groups.flatMap((group) => {
    const { holders, stuckBecause } = whereabouts(directory, group);
    const stays =
      group.stuck === (stuckBecause !== null) &&
      holders
        .map(({ by }) => by)
        .sort()
        .join() === group.holders.join();
    return stays ? [] : group.ids;
  });
  for (let start = 0; start < ids.length; start += PAGE_SIZE) {
    const page = await readRequests(ids.slice(start, start + PAGE_SIZE));
    await saveRequests(
      directory,
      page.flatMap((request) => reroute(directory, request)),
    );
  }
}
