import { formatMoney, phrase, say, t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import { type Budget, type CompanySettings, type Person, readNamed } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { allow, canSetBudgets } from "@/lib/org/company/permissions";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { parseInput, readAmount } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { budgetName } from "./charges";
import { countPastSpending } from "./count-past-spending";
import { presentBudgets } from "./list-budgets";
import { type BudgetView, budgetSchema } from "./schema";

const MAX_BUDGETS = 1000;
const REFUSAL = phrase("Only finance and admins can change budgets.");

function summary(directory: CompanySettings, budget: Budget | undefined): Record<string, string> {
  if (!budget) return {};
  return { [`each ${budget.period}`]: formatMoney(toMoney(budget.amount, directory.currency)) };
}

/** Makes a budget, or changes the amount of the one with the same department, category and period. */
export async function setBudget(caller: Person, input: unknown): Promise<BudgetView> {
  const saved = await changeCompany(caller, async ({ actor, directory }) => {
    allow(canSetBudgets(actor), say(REFUSAL));
    const { department, category, period, seen, ...given } = parseInput(budgetSchema, input);
    if (!department && !category)
      throw invalidField("department", t("Choose a department, a category or both."));
    const departmentId = department ? readNamed("department", directory.departments, department) : null;
    const categoryId = category ? readNamed("category", directory.categories, category) : null;
    const data = {
      departmentId,
      categoryId,
      period,
      amount: readAmount("amount", given.amount, directory.currency),
    };

    const existing = directory.budgets.find(
      (other) =>
        other.departmentId === departmentId && other.categoryId === categoryId && other.period === period,
    );
    const amount = existing && toMoney(existing.amount, directory.currency);
    requireAsSeen(
      seen,
      amount && { amount },
      amount && t("This budget already exists, at {amount}. Change it in the list instead.", { amount }),
    );
    if (!existing && directory.budgets.length >= MAX_BUDGETS) {
      throw invalidField(
        "amount",
        t("A company can have {most} budgets. Remove one first.", { most: MAX_BUDGETS }),
      );
    }
    const { id } = await (existing
      ? db().budget.update({ where: { id: existing.id }, data })
      : db().budget.create({ data: { ...data, counted: false } }));
    const budget = { id, ...data };

    const changes = changesBetween(summary(directory, existing), summary(directory, budget));
    await recordActivity("budget_set", actor.id, { subject: budgetName(directory, budget), changes });
    return budget;
  });
  await countPastSpending();
  return (await presentBudgets(await loadDirectory(), [saved]))[0] as BudgetView;
}

export function removeBudget(caller: Person, id: string): Promise<{ id: string }> {
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(canSetBudgets(actor), say(REFUSAL));
    const budget = directory.budgets.find((candidate) => candidate.id === id);
    if (!budget) throw new Problem("not_found", t("There is no such budget."));
    await db().budget.delete({ where: { id } });
    await recordActivity("budget_removed", actor.id, { subject: budgetName(directory, budget) });
    return { id };
  });
}
