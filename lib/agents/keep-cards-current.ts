import { type Directory, personOf } from "@/lib/org/company/directory";
import { lockDirectory } from "@/lib/org/company/load-directory";
import { transaction } from "@/lib/platform/database/transaction";
import { findHolders } from "./find-holders";
import { ASKED_VERSION, questions } from "./questions";
import { BATCH_SIZE, groupPending, selectOverdueIds } from "./store";

function* inBatches(ids: string[]): Generator<string[]> {
  for (let start = 0; start < ids.length; start += BATCH_SIZE) yield ids.slice(start, start + BATCH_SIZE);
}

/** Matches pending questions to the company as it now is. Those of someone who has left are cancelled. */
export async function rerouteInterrupts({ directory }: { directory: Directory }): Promise<void> {
  for (const group of await groupPending()) {
    const holders = findHolders(group, directory).map(({ by }) => by);
    for (const ids of inBatches(group.ids)) {
      if (!personOf(directory, group.ownerId).active)
        await questions.answer(
          directory,
          ids.map((id) => ({ id, type: "cancel", by: null, version: ASKED_VERSION })),
        );
      else if (holders.sort().join() !== group.holders.join())
        await questions.updateCards(directory, ids, "reroute");
    }
  }
}

function remindBatch(): Promise<number> {
  return transaction(async () => {
    const directory = await lockDirectory("shared");
    const due = await selectOverdueIds();
    await questions.updateCards(directory, due, "missDeadline");
    return due.length;
  });
}

/** Follows the stand-ins whose days begin or end at midnight, and sends the reminders that are due. */
export async function runInterruptTimers(): Promise<void> {
  await transaction(async () => rerouteInterrupts({ directory: await lockDirectory("shared") }));
  while ((await remindBatch()) === BATCH_SIZE);
}
