import { wordsOf } from "../tables/cells";
import type { Layout } from "./layout";
import type { SpendIs } from "./options";
import { CLEAR_MAJORITY } from "./read-amount";
import type { Entry } from "./read-entry";
import { MONEY_BACK, NOT_ON_CARDS, NOT_PURCHASE, PURCHASE, SPENDING, SURELY_MONEY_BACK } from "./vocabulary";

export const SAMPLE_SIZE = 2000;

export function signOf({ amount }: Entry): SpendIs {
  return amount.negative ? "negative" : "positive";
}

function opposite(sign: SpendIs): SpendIs {
  return sign === "positive" ? "negative" : "positive";
}

/** The sign of more than half of the entries, and of at least `share` of them. */
export function commonSign(entries: Entry[], share = CLEAR_MAJORITY): SpendIs | undefined {
  return (["positive", "negative"] as const).find((sign) => {
    const count = entries.filter((entry) => signOf(entry) === sign).length;
    return count * 2 > entries.length && count >= entries.length * share;
  });
}

export function hasPlus({ amount }: Entry): boolean {
  return String(amount.cell).includes("+");
}

export function readsAsMoneyBack({ kind, merchant }: Entry): boolean {
  return MONEY_BACK.test(wordsOf(`${kind} ${merchant}`)) || wordsOf(kind) === "credit";
}

/**
 * `lowers` is the sign that lowers the running balance. That is spending in an account, but a repayment on a card
 * whose balance is the debt, so it counts only together with the rows' words or their number.
 */
export function inferSign(
  entries: Entry[],
  layout: Layout,
  lowers: SpendIs | undefined,
): SpendIs | undefined {
  const sample = entries.slice(0, SAMPLE_SIZE);
  const isPurchase = (pattern: RegExp, text: string): boolean =>
    pattern.test(wordsOf(text)) && !NOT_PURCHASE.test(wordsOf(text));
  const refunds = sample.filter(readsAsMoneyBack);
  const purchaseSign = commonSign(sample.filter(({ kind }) => isPurchase(PURCHASE, kind)));
  const refundSign = commonSign(refunds);
  const [clear, most] = [commonSign(entries), commonSign(entries, 0)];
  const byBalance = lowers && most !== opposite(lowers) ? lowers : undefined;
  if (purchaseSign) {
    const isContradicted =
      (purchaseSign === refundSign && clear !== purchaseSign) || byBalance === opposite(purchaseSign);
    return isContradicted ? undefined : purchaseSign;
  }
  // A file that writes out both signs shows money in and money out.
  if (!clear && sample.every((entry) => entry.amount.negative || hasPlus(entry))) return "negative";
  const describedSign = commonSign(sample.filter(({ merchant }) => isPurchase(SPENDING, merchant)));
  if (refundSign && [most, describedSign, lowers].includes(opposite(refundSign))) return opposite(refundSign);
  const sure = commonSign(
    refunds.filter(({ merchant }) => SURELY_MONEY_BACK.test(wordsOf(merchant))),
    1,
  );
  if (sure && !most) return opposite(sure);

  // These may be the takings of a bank account, and not the charges on a card.
  const refundsAmongThem = refunds.filter((entry) => signOf(entry) === (byBalance ?? clear)).length;
  if (refundsAmongThem * 4 >= sample.length) return undefined;
  const isAccount =
    layout.balance ||
    layout.ibans ||
    describedSign === "negative" ||
    [...layout.texts, ...layout.dates].some(({ words }) => NOT_ON_CARDS.test(words)) ||
    sample.some(({ kind }) => NOT_ON_CARDS.test(wordsOf(kind)));
  return byBalance ?? (clear === "positive" && isAccount ? undefined : clear);
}
