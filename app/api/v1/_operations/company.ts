import { listActivity } from "@/lib/audit/list-activity";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { budgetSchema, budgetViewSchema } from "@/lib/expenses/budgets/schema";
import { removeBudget, setBudget } from "@/lib/expenses/budgets/set-budget";
import { previewCurrencyChange } from "@/lib/ops/company/change-currency";
import { firstStepsSchema, getFirstSteps } from "@/lib/ops/company/first-steps";
import { updateSettings } from "@/lib/ops/company/update-settings";
import { activityQuery, activitySchema } from "@/lib/org/company/activity-schema";
import { getCompany } from "@/lib/org/company/get-company";
import {
  companyViewSchema,
  currencyChangeSchema,
  currencyChangeViewSchema,
  settingsChangeSchema,
} from "@/lib/org/company/schema";
import { pageSchema } from "@/lib/platform/paging";
import { idSchema, type Operation } from "./operation";

export const companyOperations = [
  {
    method: "GET",
    path: "/company",
    summary: "Read the company's settings, categories and departments",
    response: companyViewSchema,
    run: () => getCompany(),
  },
  {
    method: "PATCH",
    path: "/company",
    summary: "Change the company's settings (admin)",
    body: settingsChangeSchema,
    response: companyViewSchema,
    run: (call) => updateSettings(call.caller, call.input),
  },
  {
    method: "POST",
    path: "/company/currency-preview",
    summary: "See what a change of the company's currency would do (admin)",
    body: currencyChangeSchema,
    response: currencyChangeViewSchema,
    readOnly: true,
    run: (call) => previewCurrencyChange(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/first-steps",
    summary: "Read how far a new company has come (admin)",
    response: firstStepsSchema,
    run: (call) => getFirstSteps(call.caller),
  },
  {
    method: "GET",
    path: "/activity",
    summary: "List changes to people, policy, budgets and settings (finance, auditor, admin)",
    query: activityQuery,
    response: pageSchema(activitySchema),
    run: (call) => listActivity(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/budgets",
    summary: "List budgets as they stand in their current period (finance, auditor, admin)",
    response: pageSchema(budgetViewSchema),
    run: (call) => listBudgets(call.caller),
  },
  {
    method: "POST",
    path: "/budgets",
    summary: "Make a budget, or change the amount of the matching one (finance, admin)",
    body: budgetSchema,
    response: budgetViewSchema,
    run: (call) => setBudget(call.caller, call.input),
  },
  {
    method: "DELETE",
    path: "/budgets/{id}",
    summary: "Remove a budget (finance, admin)",
    response: idSchema,
    run: (call) => removeBudget(call.caller, call.id),
  },
] as const satisfies Operation[];
