import { announceUnfiled } from "@/lib/expenses/cards/card-lines";
import { KEPT_DAYS, LEAVERS_KEPT_DAYS } from "@/lib/expenses/model/retention";
import { daysFromNow, now } from "@/lib/platform/clock";
import { LOCKS, lockKeyWithoutQueueing } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { log } from "@/lib/platform/log";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import { deleteUnusedReceipts, freeReceiptSpace, noteUnusedReceipts, selectDueReceipts } from "./store";

/** Few, since commands wait meanwhile. */
const AT_ONCE = 5;

/** Deletes the receipts that nothing has needed for a while. The wait starts when this first finds one unused. */
export async function deleteOldReceipts(): Promise<void> {
  await noteUnusedReceipts(now());
  const cutoffs = { usual: daysFromNow(-KEPT_DAYS), leavers: daysFromNow(-LEAVERS_KEPT_DAYS) };
  const due = await selectDueReceipts(cutoffs);
  let count = 0;
  while (due.length > 0) {
    const ids = due.splice(0, AT_ONCE);
    count += await transaction(async () => {
      // Every command shares this lock, so none is halfway through filing or restoring one of these.
      await lockKeyWithoutQueueing(LOCKS.directory);
      const owners = await deleteUnusedReceipts(ids, cutoffs);
      await announceUnfiled([...new Set(owners)]);
      return owners.length;
    });
    await giveWayToCommands();
  }
  if (count === 0) return;
  await freeReceiptSpace();
  log.info({ count }, "Removed and unused receipts were deleted");
}
