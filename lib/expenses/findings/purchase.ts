import { type Phrase, phrase } from "@/lib/language/phrase";
import type { Line } from "../graph/state";
import { merchantKey } from "../model/spend-key";
import type { CardLinesFor } from "../store/claim-card-lines";
import { priceOf } from "./evidence";

/** What tells whether two lines are one purchase. */
export interface Purchase extends Pick<Line, "date" | "currency" | "claimed" | "cardLineId"> {
  /** Compared as it is. */
  merchant: string;
  /** The card of its card transaction, if it has one. */
  card?: string | null;
  isAllowance: boolean;
}

export function purchaseOf(line: Line, cardLines: CardLinesFor): Purchase {
  const { date, currency, claimed, cardLineId } = line;
  const card = cardLines.claimed.get(cardLineId ?? "")?.card;
  return {
    date,
    currency,
    claimed,
    cardLineId,
    card,
    merchant: merchantKey(line.merchant),
    isAllowance: line.allowance !== null,
  };
}

/** Only purchases with the same key can be the same. */
export function dayAndAmount({
  date,
  currency,
  claimed,
}: Pick<Purchase, "date" | "currency" | "claimed">): string {
  return `${date} ${currency} ${claimed}`;
}

/** Like rows of one card, such as two fares on one day, were charged twice and so are two purchases. */
export function areSeparateCharges(one: Purchase, other: Purchase): boolean {
  return (
    Boolean(one.cardLineId && other.cardLineId) &&
    one.cardLineId !== other.cardLineId &&
    one.card === other.card
  );
}

/** For two of one day and amount. A bank spells a merchant in its own way, so a typed name need not match it. */
export function isSamePurchase(one: Purchase, other: Purchase): boolean {
  if (areSeparateCharges(one, other)) return false;
  const typedAndImported = !one.cardLineId !== !other.cardLineId && !one.isAllowance && !other.isAllowance;
  return typedAndImported || one.merchant === other.merchant;
}

export function describePurchase(line: Line): Phrase {
  return phrase("{merchant}, {amount} on {day}", {
    merchant: line.merchant,
    amount: priceOf({ ...line, amount: line.claimed }),
    day: { day: line.date },
  });
}
