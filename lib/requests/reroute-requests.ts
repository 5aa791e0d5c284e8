import type { Directory } from "@/lib/company/directory";
import { daysFromNow, now } from "@/lib/platform/clock";
import { selectRequests } from "./read-requests";
import type { RequestChange, RequestRecord } from "./record";
import { dealCards, openCardHolders } from "./routing";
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

/** Matches every waiting request's cards to the company as it now is. Threads are not touched. */
export async function rerouteRequests(directory: Directory): Promise<void> {
  // The caller holds the directory alone, so no request can change meanwhile.
  for (let after = 0; ; ) {
    const page = await selectRequests(
      `request r WHERE status IN ('pending', 'changes_requested') AND number > $1 ORDER BY number LIMIT ${PAGE_SIZE}`,
      [after],
    );
    await saveRequests(
      directory,
      page.flatMap((request) => reroute(directory, request)),
    );
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1)?.number ?? after;
  }
}
