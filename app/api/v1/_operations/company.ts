import { listActivity } from "@/lib/audit/list-activity";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { budgetSchema, budgetViewSchema } from "@/lib/expenses/budgets/schema";
import { removeBudget, setBudget } from "@/lib/expenses/budgets/set-budget";
import { previewCurrencyChange } from "@/lib/ops/company/change-currency";
import { getFirstSteps } from "@/lib/ops/company/first-steps";
import { firstStepsSchema } from "@/lib/ops/company/store";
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
import { idSchema, type Operations } from "./operation";

export const companyOperations = {
  "GET /company": {
    summary: "Read the company's settings, categories and departments",
    response: companyViewSchema,
    run: () => getCompany(),
  },
  "PATCH /company": {
    summary: "Change the company's settings (admin)",
    body: settingsChangeSchema,
    response: companyViewSchema,
    run: (call) => updateSettings(call.caller, call.input),
  },
  "POST /company/currency-preview": {
    summary: "See what a change of the company's currency would do (admin)",
    body: currencyChangeSchema,
    response: currencyChangeViewSchema,
    readOnly: true,
    run: (call) => previewCurrencyChange(call.caller, call.input),
  },
  "GET /first-steps": {
    summary: "Read how far a new company has come (admin)",
    response: firstStepsSchema,
    run: (call) => getFirstSteps(call.caller),
  },
  "GET /activity": {
    summary: "List changes to people, policy, budgets and settings (finance, auditor, admin)",
    query: activityQuery,
    response: pageSchema(activitySchema),
    run: (call) => listActivity(call.caller, call.input),
  },
  "GET /budgets": {
    summary: "List budgets as they stand in their current period (finance, auditor, admin)",
    response: pageSchema(budgetViewSchema),
    run: (call) => listBudgets(call.caller),
  },
  "POST /budgets": {
    summary: "Make a budget, or change the amount of the matching one (finance, admin)",
    body: budgetSchema,
    response: budgetViewSchema,
    run: (call) => setBudget(call.caller, call.input),
  },
  "DELETE /budgets/{id}": {
    summary: "Remove a budget (finance, admin)",
    response: idSchema,
    run: (call) => removeBudget(call.caller, call.id),
  },
} as const satisfies Operations;
