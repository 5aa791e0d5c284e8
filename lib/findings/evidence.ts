import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { formatMoney } from "@/lib/money/format-money";
import type { Finding } from "@/lib/policy/core/facts";

const MOST_NAMED = 3;
const MOST_LINKED = 10;

export interface Clue {
  evidence: string;
  requestIds?: string[];
}

export function priceText({ amount, currency }: { amount: number; currency: string }): string {
  return formatMoney(toMoney(amount, currencyOf(currency)));
}

/** One finding for all of a kind's clues, so that 500 lines cannot bury a card. */
export function toFinding(kind: Finding["kind"], clues: Clue[], ending = ""): Finding[] {
  const texts = [...new Set(clues.map(({ evidence }) => evidence))];
  if (texts.length === 0) return [];
  const more = texts.length > MOST_NAMED ? `; and ${texts.length - MOST_NAMED} more` : "";
  const requestIds = [...new Set(clues.flatMap((clue) => clue.requestIds ?? []))].slice(0, MOST_LINKED);
  const evidence = `${texts.slice(0, MOST_NAMED).join("; ")}${more}${ending}`;
  return [{ kind, evidence, ...(requestIds.length > 0 && { requestIds }) }];
}
