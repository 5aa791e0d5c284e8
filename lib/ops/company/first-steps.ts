import { z } from "zod";
import { t } from "@/lib/language/translate";
import type { Person } from "@/lib/org/company/directory";
import { allow, isAdmin } from "@/lib/org/company/permissions";
import { sql } from "@/lib/platform/database/database";

export const firstStepsSchema = z.object({
  invited: z.boolean(),
  joined: z.boolean(),
  submitted: z.boolean(),
  approved: z.boolean(),
});

export type FirstSteps = z.output<typeof firstStepsSchema>;

export async function getFirstSteps(caller: Person): Promise<FirstSteps> {
  allow(isAdmin(caller), t("Only an admin sets the company up."));
  const [steps] = await sql<FirstSteps>(
    `SELECT EXISTS (SELECT FROM person WHERE id <> $1) AS invited, EXISTS (SELECT FROM person WHERE id <> $1 AND joined) AS joined,
       EXISTS (SELECT FROM request WHERE NOT automatic) AS submitted,
       EXISTS (SELECT FROM request WHERE NOT automatic AND status IN ('approved', 'paid')) AS approved`,
    [caller.id],
  );
  return steps as FirstSteps;
}
