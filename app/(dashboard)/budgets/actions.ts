"use server";

import { action } from "@/app/_server/action";
import { removeBudget, setBudget } from "@/lib/expenses/budgets/set-budget";

export const setBudgetAction = action(setBudget);
export const removeBudgetAction = action(removeBudget);
