import type { z } from "zod";
import { type Phrase, phrase, t } from "@/lib/language";
import { type Currency, toMoney } from "@/lib/money/amount";
import { proportion, shareByWeight, shareOut, sumOf } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import type { Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { requireAsSeen, type seenSchema } from "@/lib/platform/as-seen";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput, readSignedAmount } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import type { Adjustment, Payment } from "@/prisma/generated/client";
import type { AdjustmentKind } from "@/prisma/generated/enums";
import { entryOf, type Posting } from "../journal/postings";
import { book } from "../journal/store";
import { correctionPostings, returnPostings, settledBy } from "./book-payments";
import { moveRequests, recordPayout } from "./move-requests";
import { payerCommand, requireMayPay } from "./permissions";
import { lockPayout, type PayoutRow, referenceOf } from "./read-payouts";
import { correctionSchema, returnSchema } from "./schema";
import { type Item, lockItems } from "./store";

type Id = { id: string };

/** A paid payment that the bank has not returned, locked with its requests. */
interface PaidPayment {
  payment: Payment;
  payout: PayoutRow;
  items: Item[];
  corrections: Adjustment[];
  /** The sum of the corrections. */
  corrected: number;
  currency: Currency;
  reference: string;
}

async function lockPayment(
  scope: Scope,
  paymentId: string,
  seen: z.output<typeof seenSchema>,
): Promise<PaidPayment> {
  const payment = isUuid(paymentId) ? await db().payment.findFirst({ where: { id: paymentId } }) : null;
  if (!payment) throw new Problem("not_found", t("There is no such payment."));
  const payout = await lockPayout(payment.payoutId);
  if (payout.status !== "paid") throw new Problem("conflict", t("This payout has not been paid."));
  const corrections = await db().adjustment.findMany({ where: { paymentId } });
  if (corrections.some(({ kind }) => kind === "returned"))
    throw new Problem("conflict", t("This payment has already been marked as returned."));
  const items = await lockItems(payout.id, paymentId);
  requireMayPay(scope, items);
  requireAsSeen(seen, { adjustmentCount: corrections.length });
  return {
    ...{ payment, payout, items, corrections },
    corrected: sumOf(corrections, ({ amount }) => Number(amount)),
    currency: currencyOf(payout.currency),
    reference: referenceOf(payout.number, payment.position),
  };
}

interface NewAdjustment {
  kind: AdjustmentKind;
  amount: number;
  reason: string;
  did: Phrase;
  postings: Posting[];
}

/** Books a return or correction in the journal and stores it. The payment itself stays as it was. */
async function recordAdjustment(
  { actor, directory }: Scope,
  { payment, payout, reference }: PaidPayment,
  { kind, amount, reason, did, postings }: NewAdjustment,
): Promise<Id> {
  const memo = `Of payment ${reference}: ${reason}`;
  const entry = entryOf(directory, kind === "returned" ? "return" : kind, payment.personId, memo, postings);
  await book([{ ...entry, paymentId: payment.id }]);
  await recordPayout(actor, payout.id, phrase("{did}: {reason}", { did, reason }));
  return db().adjustment.create({
    data: { kind, amount, reason, paymentId: payment.id, byId: actor.id, at: now() },
    select: { id: true },
  });
}

/** Counts corrections as paid, oldest request first. Money that the person gave back is owed with the first. */
function withPaidByHand(items: Item[], corrected: number): Item[] {
  const shares = shareOut(
    corrected,
    items.map(({ amount }) => amount),
  );
  return items.map((item, index) => {
    const amount = shares[index] ?? 0;
    const converted = proportion(settledBy(item), amount, item.amount);
    return amount === 0 ? item : { ...item, byHand: { amount, converted } };
  });
}

/** The bank sent the money back. Its requests are owed again, less what corrections have paid of them. */
export async function returnPayment(
  caller: Person,
  paymentId: string,
  input: unknown,
  idempotencyKey?: string,
): Promise<Id> {
  const { reason, seen } = parseInput(returnSchema, input);
  return payerCommand(caller, idempotencyKey, { paymentId, reason }, async (scope) => {
    const paid = await lockPayment(scope, paymentId, seen);
    if (Number(paid.payment.amount) === 0)
      throw new Problem("conflict", t("Nothing was sent to the bank for this payment."));
    const items = withPaidByHand(paid.items, paid.corrected);
    await moveRequests(scope, "returned", paid.payout, items, reason);
    const paidBeyond = paid.corrected > sumOf(items, ({ amount }) => amount);
    return recordAdjustment(scope, paid, {
      kind: "returned",
      amount: -Number(paid.payment.amount),
      reason,
      did: phrase("marked payment {reference} as returned", { reference: paid.reference }),
      postings: await returnPostings(paid.payment, items, paidBeyond),
    });
  });
}

function readCorrection(signed: string, { payment, corrected, currency }: PaidPayment): number {
  const amount = readSignedAmount("amount", signed, currency);
  if (amount === 0) throw invalidField("amount", t("The amount must not be zero."));
  const received = Number(payment.amount) + corrected;
  if (-amount > received)
    throw invalidField(
      "amount",
      t("They have been paid only {amount}.", { amount: toMoney(received, currency) }),
    );
  return amount;
}

/** Records money that moved outside a payout, to put a payment right. */
export async function correctPayment(
  caller: Person,
  paymentId: string,
  input: unknown,
  idempotencyKey?: string,
): Promise<Id> {
  const { amount: signed, reason, seen } = parseInput(correctionSchema, input);
  return payerCommand(caller, idempotencyKey, { paymentId, reason, signed }, async (scope) => {
    const paid = await lockPayment(scope, paymentId, seen);
    const { payment, items, reference } = paid;
    const amount = readCorrection(signed, paid);
    // With no key, a retry can be told from a second correction only by its content.
    const isRepeat = paid.corrections.some((old) => Number(old.amount) === amount && old.reason === reason);
    if (isRepeat && !idempotencyKey) {
      throw new Problem(
        "conflict",
        t("This correction is already recorded. To record a second one like it, give another reason."),
      );
    }

    const shares = shareByWeight(
      amount,
      items.map((item) => item.amount),
    );
    const shared = items
      .map((item, index) => ({ ...item, amount: shares[index] ?? 0 }))
      .filter((item) => item.amount !== 0);
    await moveRequests(scope, "corrected", paid.payout, shared, reason);
    const converted = proportion(
      Number(payment.converted + payment.deductionConverted),
      amount,
      Number(payment.amount + payment.deduction),
    );
    return recordAdjustment(scope, paid, {
      kind: "correction",
      amount,
      reason,
      did: phrase("corrected payment {reference} by {amount}", {
        reference,
        amount: toMoney(amount, paid.currency),
      }),
      postings: correctionPostings(payment, items, converted),
    });
  });
}
