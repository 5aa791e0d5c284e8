import { lockDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { announceCompanyChange } from "@/lib/platform/services/live";
import { chargesFor } from "./charges";
import { selectUncounted } from "./store";
import { budgetLocks, rebook } from "./use-store";

/**
 * A new budget starts from what has already been spent under it. That is a sum over every live request, so it is
 * made while commands go on. They add to the running totals from the moment the budget exists, and this adds the rest.
 */
export async function countPastSpending(): Promise<void> {
  for (const { id } of await db().budget.findMany({ where: { counted: false }, select: { id: true } }))
    await transaction(async () => {
      await lockNames([`counting ${id}`]);
      const budget = await db().budget.findFirst({ where: { id, counted: false } });
      if (!budget) return;
      const counted = { ...budget, amount: Number(budget.amount) };
      const charges = chargesFor([counted], await selectUncounted(counted));
      await lockDirectory();
      // It may have been removed meanwhile.
      if ((await db().budget.updateMany({ where: { id }, data: { counted: true } })).count === 0) return;
      await lockNames(budgetLocks(charges));
      await rebook([], charges);
      await announceCompanyChange();
    });
}
