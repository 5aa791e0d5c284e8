import { type Budget, type Directory, nameIn } from "@/lib/company/directory";
import { type Phrase, phrase } from "@/lib/language/phrase";
import type { Line } from "@/lib/workflow/state";

/** An amount against one period of one budget. */
export interface Charge {
  budget: Budget;
  startsOn: string;
  amount: number;
}

export type Spend = Pick<Line, "converted" | "covered" | "date" | "categoryId">;

export const MONTHS_IN = { month: 1, quarter: 3, year: 12 } as const;

export function periodStart({ period }: Budget, date: string): string {
  const month = Number(date.slice(5, 7)) - 1;
  return `${date.slice(0, 4)}-${String(month - (month % MONTHS_IN[period]) + 1).padStart(2, "0")}-01`;
}

export function keyOf({ budget, startsOn }: Omit<Charge, "amount">): string {
  return `${budget.id} ${startsOn}`;
}

export function sumCharges(charges: Charge[]): Charge[] {
  const sums = new Map<string, Charge>();
  for (const charge of charges) {
    sums.set(keyOf(charge), { ...charge, amount: charge.amount + (sums.get(keyOf(charge))?.amount ?? 0) });
  }
  return [...sums.values()].filter(({ amount }) => amount !== 0);
}

/** A line counts in the period of its date. What a pre-approval covers was already counted there. */
export function chargesFor(budgets: Budget[], departmentId: string | null, lines: Spend[]): Charge[] {
  return sumCharges(
    budgets
      .filter((budget) => !budget.departmentId || budget.departmentId === departmentId)
      .flatMap((budget) =>
        lines
          .filter((line) => !budget.categoryId || budget.categoryId === line.categoryId)
          .map((line) => ({
            budget,
            startsOn: periodStart(budget, line.date),
            amount: line.converted - line.covered,
          })),
      ),
  );
}

export function budgetName(directory: Directory, { departmentId, categoryId }: Budget): string {
  const parts = [nameIn(directory.departments, departmentId), nameIn(directory.categories, categoryId)];
  return parts.filter(Boolean).join(" · ");
}

export function chargeName(directory: Directory, { budget, startsOn }: Charge): Phrase {
  const year = startsOn.slice(0, 4);
  const quarter = phrase("Q{quarter} {year}", { quarter: (Number(startsOn.slice(5, 7)) + 2) / 3, year });
  const period = { year, quarter, month: { day: startsOn.slice(0, 7) } }[budget.period];
  return phrase("{name}, {period}", { name: budgetName(directory, budget), period });
}
