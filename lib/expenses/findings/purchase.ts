import { type Phrase, phrase } from "@/lib/language";
import type { Line } from "../graph/state";
import type { ProposedLine } from "../model/record";
import { merchantKey } from "../model/spend-key";
import type { CardLinesFor } from "../store/claim-card-lines";
import { priceOf } from "./evidence";

/** What tells whether two lines are one purchase. */
export interface Purchase extends Pick<Line, "date" | "currency" | "claimed" | "cardLineId"> {
  /** Compared as it is. */
  merchant: string;
  /** The card and the file of its card transaction, if it has one. */
  card?: string | null;
  statement?: string | null;
  isAllowance: boolean;
}

export function purchaseOf(line: Line, cardLines: CardLinesFor): Purchase {
  const { date, currency, claimed, cardLineId } = line;
  const { card, statement } = cardLines.claimed.get(cardLineId ?? "") ?? {};
  return {
    date,
    currency,
    claimed,
    cardLineId,
    card,
    statement,
    merchant: merchantKey(line.merchant),
    isAllowance: line.allowance !== null,
  };
}

export const dayOf = (date: string): number => Date.parse(date) / 86_400_000;

export function areOfOneStatement(one: Purchase, other: Purchase): boolean {
  return (
    Boolean(one.cardLineId && other.cardLineId) &&
    one.card === other.card &&
    one.statement === other.statement
  );
}

/** Like rows of one statement, such as two fares on one day, were charged twice and so are two purchases. */
export function areSeparateCharges(one: Purchase, other: Purchase): boolean {
  return areOfOneStatement(one, other) && one.cardLineId !== other.cardLineId;
}

export function describePurchase(line: ProposedLine): Phrase {
  return phrase("{merchant}, {amount} on {day}", {
    merchant: line.merchant,
    amount: priceOf({ ...line, amount: line.claimed }),
    day: { day: line.date },
  });
}
