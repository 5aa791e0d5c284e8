import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";

export const firstStepsSchema = z.object({
  invited: z.boolean(),
  joined: z.boolean(),
  submitted: z.boolean(),
  approved: z.boolean(),
});

export type FirstSteps = z.output<typeof firstStepsSchema>;

export function selectFirstSteps(caller: Person): Promise<FirstSteps[]> {
  return sql(
    `SELECT EXISTS (SELECT FROM person WHERE id <> $1) AS invited, EXISTS (SELECT FROM person WHERE id <> $1 AND joined) AS joined,
       EXISTS (SELECT FROM request WHERE NOT automatic) AS submitted,
       EXISTS (SELECT FROM request WHERE NOT automatic AND status IN ('approved', 'paid')) AS approved`,
    [caller.id],
  );
}
