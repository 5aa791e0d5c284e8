import { holdersOf } from "@/lib/hitl/pause";
import { t } from "@/lib/language";
import type { OrgChartChange } from "@/lib/org/company/change-company";
import { type Directory, type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { lineAbove } from "@/lib/org/company/org-chart";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { inBatches } from "@/lib/platform/in-batches";
import { invalidField, type Problem } from "@/lib/platform/problem";
import { giveWayToCommands, startPacing } from "@/lib/platform/services/pace";
import { approvals } from "../approvals/approvals";
import { PAUSE_KINDS } from "../graph/pauses";
import { groupWaitingRequests } from "../store/find-waiting";

// Each page holds its requests' locks, and the event loop, for about a hundredth of a second.
const CARDS_AT_ONCE = 16;

/** An admin cannot take a step that someone holds, and making themselves the manager would do just that. */
function takesOver(requester: Person, holder: Person): Problem {
  return invalidField(
    "manager",
    t(
      "This would take {requester}'s waiting request from {holder} and give it to you. Ask {holder} to decide or reassign it first.",
      {
        requester: requester.name,
        holder: holder.name,
      },
    ),
  );
}

async function refuseTakeover(directory: Directory, managerId: string): Promise<void> {
  const below = [...directory.people.keys()].filter((id) => lineAbove(directory, id).includes(managerId));
  for (const group of await groupWaitingRequests(below)) {
    const asked = holdersOf(PAUSE_KINDS, group, directory).holders.map(({ by }) => by);
    if (!asked.includes(managerId) || group.holders.includes(managerId)) continue;
    const taken = group.holders.find((id) => personOf(directory, id).joined && !asked.includes(id));
    if (taken) throw takesOver(personOf(directory, group.requesterId), personOf(directory, taken));
  }
}

async function findMisplaced(): Promise<string[]> {
  const groups = await groupWaitingRequests();
  // Read second, so that it has everyone and every policy that the requests name.
  const directory = await loadDirectory();
  const misplaced: string[][] = [];
  const pace = startPacing();
  for (const group of groups) {
    await pace();
    const { holders, stuckBecause } = holdersOf(PAUSE_KINDS, group, directory);
    const asked = holders.map(({ by }) => by).sort();
    if (group.stuck !== Boolean(stuckBecause) || asked.join() !== group.holders.join())
      misplaced.push(group.ids);
  }
  return misplaced.flat();
}

/**
 * Matches every waiting request's cards to the company as it now is, while commands go on. Threads are not touched.
 * A card that has not moved yet gives nobody a say, since an answer is checked against the directory itself.
 */
export async function moveCards(): Promise<void> {
  const directory = await loadDirectory();
  for (const page of inBatches(await findMisplaced(), CARDS_AT_ONCE)) {
    await transaction(async () => approvals.updateCards(await lockDirectory(), page, "reroute"));
    await giveWayToCommands();
  }
  // After a later change, there may be more to move.
  await db().company.updateMany({
    where: { directoryVersion: directory.version },
    data: { routedOn: today(directory.timeZone) },
  });
}

/** Notes in the change's own transaction that cards must move, so that the timer moves them if this server stops. */
export async function rerouteRequests({
  directory,
  newManagerId,
  afterwards,
}: OrgChartChange): Promise<void> {
  if (newManagerId) await refuseTakeover(directory, newManagerId);
  await db().company.updateMany({ data: { routedOn: "" } });
  afterwards(moveCards);
}
