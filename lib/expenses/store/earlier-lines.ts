import { toDecimal } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { groupBy } from "@/lib/platform/group-by";
import type { Line } from "../graph/state";
import type { LineInput } from "../model/input-schema";
import { merchantKey } from "../model/spend-key";

type Known = {
  id?: string;
  cardLineId?: string | null;
  merchant: string;
  date: string;
  allowance?: string | null;
  amount?: string;
};

/** Ways to know a line again, surest first. A program that resubmits need not send ids. */
const CLUES: ((line: Known) => string | null | undefined)[] = [
  ({ id }) => id,
  ({ cardLineId }) => cardLineId,
  ({ merchant, date }) => `${date} ${merchantKey(merchant)}`,
  ({ allowance, date }) => allowance && `${date} ${allowance.toLowerCase()}`,
  ({ amount, date }) => amount && `${date} ${Number(amount)}`,
];

/** For each line of a resubmission, the line that it was before, if any. */
export function earlierLines(given: LineInput[], before: Line[]): (Line | undefined)[] {
  const found: (Line | undefined)[] = given.map(() => undefined);
  const left = new Set(before);
  for (const clueOf of CLUES) {
    if (left.size === 0) break;
    const candidates = groupBy(left, (line) =>
      clueOf({
        ...line,
        allowance: line.allowance?.name,
        amount: toDecimal(line.claimed, currencyOf(line.currency)),
      }),
    );
    for (const [index, line] of given.entries()) {
      const clue = !found[index] && clueOf(line);
      const earlier = clue && candidates.get(clue)?.shift();
      if (!earlier) continue;
      found[index] = earlier;
      left.delete(earlier);
    }
  }
  return found;
}
