import { sql } from "@/lib/platform/database/database";
import { amountAgainst, type Charge, keyOf, sumCharges } from "./charges";

export interface Standing extends Charge {
  /** What the budget has left for that period, not counting this charge. */
  left: number;
}

export function budgetLocks(charges: Charge[]): string[] {
  return charges.map((charge) => `budget ${keyOf(charge)}`);
}

function columns(charges: Charge[]): [string[], string[]] {
  return [charges.map(({ budget }) => budget.id), charges.map(({ startsOn }) => startsOn)];
}

/** Where each charge's budget stands, leaving out `booked`: what the same request already has against it. */
export async function readStandings(charges: Charge[], booked: Charge[] = []): Promise<Standing[]> {
  if (charges.length === 0) return [];
  const rows = await sql<{ used: number | null }>(
    `SELECT (SELECT amount FROM budget_use WHERE "budgetId" = wanted.id AND "startsOn" = wanted.start) AS used
     FROM unnest($1::uuid[], $2::date[]) WITH ORDINALITY AS wanted (id, start, position) ORDER BY position`,
    columns(charges),
  );
  return charges.map((charge, index) => {
    return {
      ...charge,
      left: charge.budget.amount - (rows[index]?.used ?? 0) + amountAgainst(charge, booked),
    };
  });
}

/** Replaces what was booked with what is due now. */
export async function rebook(booked: Charge[], due: Charge[]): Promise<void> {
  const changes = sumCharges([...due, ...booked.map((charge) => ({ ...charge, amount: -charge.amount }))]);
  if (changes.length === 0) return;
  await sql(
    `INSERT INTO budget_use ("budgetId", "startsOn", amount)
     SELECT * FROM unnest($1::uuid[], $2::date[], $3::bigint[]) ORDER BY 1, 2
     ON CONFLICT ("budgetId", "startsOn") DO UPDATE SET amount = budget_use.amount + excluded.amount`,
    [...columns(changes), changes.map(({ amount }) => amount)],
  );
}
