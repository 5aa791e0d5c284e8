import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { LOCKS, lockKeyWithoutQueueing } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { approvals } from "../approvals/approvals";
import { countPastSpending } from "../budgets/count-past-spending";
import { BATCH_SIZE, selectOverdueIds } from "../store/find-waiting";
import { moveCards } from "./reroute-requests";

function handleDueBatch(): Promise<number> {
  return transaction(async () => {
    const directory = await lockDirectory();
    const due = await selectOverdueIds();
    await approvals.updateCards(directory, due, "missDeadline");
    return due.length;
  });
}

/** Delegations start and end at the company's midnight. A change that was cut short has left no date. */
async function moveCardsIfDue(): Promise<void> {
  const { timeZone } = await loadDirectory();
  if ((await db().company.count({ where: { routedOn: today(timeZone) } })) > 0) return;
  // Lets the commands that began yesterday finish first.
  await transaction(() => lockKeyWithoutQueueing(LOCKS.directory));
  await moveCards();
}

/** Acts on everything that has fallen due. Due times live on the rows, so none is lost to a restart. */
export async function runTimers(): Promise<void> {
  await moveCardsIfDue();
  await countPastSpending();
  while ((await handleDueBatch()) === BATCH_SIZE);
}
