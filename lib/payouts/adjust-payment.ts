import { entryOf, journalWrite } from "@/lib/books/journal-entries";
import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { type Currency, toMoney } from "@/lib/money/amount";
import { proportion } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { writeTogether } from "@/lib/platform/database/write-together";
import { isUuid, parseInput, readAmount } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import type { AdjustmentKind } from "@/prisma/generated/enums";
import { lockItems, moveRequests, recordPayout } from "./move-requests";
import { requireMayPay, requirePayer } from "./permissions";
import { lockPayout, referenceOf } from "./read-payouts";
import { correctionSchema, returnSchema } from "./schema";

type Id = { id: string };

/** Links a record to a payment, which itself stays as it was. `amountOf` is told what the person has had so far. */
function adjust(
  caller: Person,
  paymentId: string,
  kind: AdjustmentKind,
  reason: string,
  amountOf: (currency: Currency, paid: number, net: number) => number,
): Promise<Id> {
  return command(caller, async (scope) => {
    const { actor, directory } = scope;
    requirePayer(actor);
    const payment = isUuid(paymentId) ? await db().payment.findUnique({ where: { id: paymentId } }) : null;
    if (!payment) throw new Problem("not_found", t("There is no such payment."));
    const payout = await lockPayout(payment.payoutId);
    if (payout.status !== "paid") throw new Problem("conflict", t("This payout has not been paid."));
    const items = await lockItems(payout.id, paymentId);
    if (items.length === 0)
      throw new Problem("conflict", t("This payment has already been marked as returned."));
    requireMayPay(
      scope,
      items.map(({ request }) => request),
    );

    const currency = currencyOf(payout.currency);
    const paid = Number(payment.amount);
    const { _sum } = await db().adjustment.aggregate({ where: { paymentId }, _sum: { amount: true } });
    const amount = amountOf(currency, paid, paid + Number(_sum.amount ?? 0));
    const converted = proportion(Number(payment.converted), amount, paid);
    const reference = referenceOf(payout.number, payment.position);
    const returned = kind === "returned";
    // A returned payment is owed again. A correction changes what the expenses cost.
    const postings = { [returned ? "payable" : "uncategorised"]: converted, bank: -converted };
    writeTogether({
      booked: journalWrite([
        entryOf(
          directory,
          returned ? "return" : "correction",
          payment.personId,
          `Of payment ${reference}: ${reason}`,
          postings,
        ),
      ]),
    });
    await moveRequests(
      scope,
      returned ? "returned" : "corrected",
      payout,
      returned ? items : items.map((item) => ({ ...item, amount })),
      reason,
    );
    const did = returned
      ? phrase("marked payment {reference} as returned", { reference })
      : phrase("corrected payment {reference} by {amount}", { reference, amount: toMoney(amount, currency) });
    await recordPayout(actor, payout.id, phrase("{did}: {reason}", { did, reason }));
    return db().adjustment.create({
      data: { paymentId, kind, amount, reason, byId: actor.id, at: now() },
      select: { id: true },
    });
  });
}

/** The bank sent the money back. The payment's requests become payable again, and are flagged. */
export async function returnPayment(caller: Person, paymentId: string, input: unknown): Promise<Id> {
  return adjust(caller, paymentId, "returned", parseInput(returnSchema, input).reason, (_, paid) => -paid);
}

/** Records money that moved outside a payout, to put a payment right. */
export async function correctPayment(caller: Person, paymentId: string, input: unknown): Promise<Id> {
  const { amount: signed, reason } = parseInput(correctionSchema, input);
  return adjust(caller, paymentId, "correction", reason, (currency, _, net) => {
    const size = readAmount("amount", signed.replace(/^-/, ""), currency);
    if (size === 0) throw invalidField("amount", t("The amount must not be zero."));
    if (!signed.startsWith("-")) return size;
    if (size > net)
      throw invalidField("amount", t("They have had only {amount}.", { amount: toMoney(net, currency) }));
    return -size;
  });
}
