import { say, sortByName } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import {
  type Budget,
  type CompanySettings,
  type Lists,
  nameIn,
  type Person,
} from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { addMonths, lastDayOf, today } from "@/lib/platform/clock";
import type { Page } from "@/lib/platform/paging";
import { wholePage } from "@/lib/platform/paging";
import { chargeName, MONTHS_IN, periodStart } from "./charges";
import type { BudgetView } from "./schema";
import { readStandings } from "./use-store";

/** Each budget as it stands in its current period. */
export async function presentBudgets(
  directory: CompanySettings & Lists,
  budgets: Budget[],
): Promise<BudgetView[]> {
  const date = today(directory.timeZone);
  const periods = budgets.map((budget) => ({ budget, startsOn: periodStart(budget, date), amount: 0 }));
  return (await readStandings(periods)).map((standing) => {
    const { budget, startsOn, left } = standing;
    return {
      id: budget.id,
      name: say(chargeName(directory, standing)),
      department: nameIn(directory.departments, budget.departmentId),
      category: nameIn(directory.categories, budget.categoryId),
      period: budget.period,
      startsOn,
      endsOn: lastDayOf(addMonths(startsOn.slice(0, 7), MONTHS_IN[budget.period] - 1)),
      amount: toMoney(budget.amount, directory.currency),
      used: toMoney(budget.amount - left, directory.currency),
      left: toMoney(left, directory.currency),
    };
  });
}

export async function listBudgets(caller: Person): Promise<Page<BudgetView>> {
  requireOverseer(caller);
  const directory = await loadDirectory();
  return wholePage(sortByName(await presentBudgets(directory, directory.budgets)));
}
