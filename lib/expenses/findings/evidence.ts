import { distinct, phrase, type Text, type Value } from "@/lib/language";
import type { Money } from "@/lib/money/amount";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import type { Finding } from "@/lib/policy/core/facts";

const MOST_NAMED = 3;
export const MOST_LINKED = 10;

export interface Clue {
  evidence: Text;
  requestIds?: string[];
}

export function priceOf({ amount, currency }: { amount: number; currency: string }): Money {
  return toMoney(amount, currencyOf(currency));
}

/** One finding for all of a kind's clues, so that 500 lines cannot bury a card. */
export function toFinding(
  kind: Finding["kind"],
  clues: Clue[],
  tell = (what: Value): Value => what,
): Finding[] {
  const texts = distinct(clues.map(({ evidence }) => evidence));
  if (texts.length === 0) return [];
  const count = texts.length - MOST_NAMED;
  const list = count > 0 ? [...texts.slice(0, MOST_NAMED), phrase("and {count} more", { count })] : texts;
  const requestIds = [...new Set(clues.flatMap((clue) => clue.requestIds ?? []))].slice(0, MOST_LINKED);
  return [{ kind, evidence: tell({ list, joinedBy: "; " }), ...(requestIds.length > 0 && { requestIds }) }];
}
