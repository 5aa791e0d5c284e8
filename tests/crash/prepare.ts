import { startDatabase } from "@/bin/start-database";
import { issueToken } from "@/lib/auth/tokens";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { addWebhook } from "@/lib/notifications/webhooks";
import { findNamed } from "@/lib/org/company/directory";
import { saveCategory } from "@/lib/org/company/lists";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { setConfig } from "@/lib/platform/config";
import { DEMO_PEOPLE } from "@/prisma/demo/people";
import { createCompany } from "../support/company";

export const REQUESTERS = ["employee", "colleague", "priya", "jonas", "sofia"];
export const APPROVER = "finance";
export const PAYERS = ["treasury", "cashier"];

const CASHIER = { account: "cashier", manager: "director", roles: ["finance"] };

/** Sets up the company before any server starts. Resolves to everyone's API token. */
export async function prepareCompany({ DATA_DIR, DATABASE_URL, APP_SECRET }, webhookUrl?: string) {
  setConfig({
    appUrl: "http://127.0.0.1",
    secret: APP_SECRET,
    apiCallsPerMinute: 1,
    allowPrivateWebhooks: true,
  });
  const close = await startDatabase({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL }, "prisma/migrations");
  try {
    const company = await createCompany({ people: [...DEMO_PEOPLE, CASHIER] });
    const training = findNamed((await loadDirectory()).categories, "Training");
    await saveCategory(company.admin, training.id, { name: "Training", accountCode: "6400" });
    await setBudget(company.finance, { category: "Training", period: "month", amount: "100" });
    if (webhookUrl) await addWebhook(company.admin, { channel: "webhook", url: webhookUrl });
    const tokens: Record<string, string> = {};
    for (const [who, person] of Object.entries(company))
      tokens[who] = await issueToken(person.id, { name: "Test" });
    return tokens;
  } finally {
    await close();
  }
}
