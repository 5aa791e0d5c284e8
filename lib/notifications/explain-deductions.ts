import { t } from "@/lib/language";
import { type Money, toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { type NetPayment, selectNetPayments } from "./deductions-store";
import type { NotificationView } from "./schema";

function explain({ amount, deduction, currency }: NetPayment): string {
  const money = (minor: number): Money => toMoney(minor, currencyOf(currency));
  const figures = {
    net: money(amount),
    claims: money(amount + deduction),
    amount: money(Math.abs(deduction)),
  };
  return deduction > 0
    ? t("In this payout you get {net}: {claims} of claims, less {amount} that you owed the company.", figures)
    : t(
        "In this payout you get {net}: {claims} of claims, plus {amount} that the company owed you.",
        figures,
      );
}

/** By notification, why what reaches the bank differs from the claims that were paid. */
export async function explainDeductions(
  personId: string,
  notifications: Pick<NotificationView, "id" | "kind">[],
): Promise<Map<string, string>> {
  const paid = notifications.filter(({ kind }) => kind === "paid").map(({ id }) => id);
  const payments = await selectNetPayments(personId, paid);
  return new Map(payments.map((payment) => [payment.notificationId, explain(payment)]));
}
