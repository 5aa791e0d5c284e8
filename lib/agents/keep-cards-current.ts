import type { OrgChartChange } from "@/lib/org/company/change-company";
import { type Directory, personOf } from "@/lib/org/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { transaction } from "@/lib/platform/database/transaction";
import { inBatches } from "@/lib/platform/in-batches";
import { findHolders } from "./find-holders";
import { ASKED_VERSION, questions } from "./questions";
import { BATCH_SIZE, groupPending, selectOverdueIds } from "./store";

/** Matches pending questions to the company as it now is. Those of someone who has left are cancelled. */
async function moveCards(): Promise<void> {
  const groups = await groupPending();
  if (groups.length === 0) return;
  const current = await loadDirectory();
  for (const group of groups) {
    const ownerIsHere = (directory: Directory): boolean => personOf(directory, group.ownerId).active;
    const holders = findHolders(group, current).map(({ by }) => by);
    if (ownerIsHere(current) && holders.sort().join() === group.holders.join()) continue;
    for (const ids of inBatches(group.ids, BATCH_SIZE))
      await transaction(async () => {
        const directory = await lockDirectory();
        if (ownerIsHere(directory)) await questions.updateCards(directory, ids, "reroute");
        else
          await questions.answer(
            directory,
            ids.map((id) => ({ id, type: "cancel", by: null, version: ASKED_VERSION })),
          );
      });
  }
}

export function rerouteInterrupts({ afterwards }: OrgChartChange): void {
  afterwards(moveCards);
}

function remindBatch(): Promise<number> {
  return transaction(async () => {
    const directory = await lockDirectory();
    const due = await selectOverdueIds();
    await questions.updateCards(directory, due, "missDeadline");
    return due.length;
  });
}

/** Follows the stand-ins whose days begin or end at midnight, and sends the reminders that are due. */
export async function runInterruptTimers(): Promise<void> {
  await moveCards();
  while ((await remindBatch()) === BATCH_SIZE);
}
