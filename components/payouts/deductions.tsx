import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { currencyIn, type Money, toMinor, toMoney } from "@/lib/money/amount";
import { LongList } from "../ui/long-list";
import { Amount } from "../ui/values";
import type { NetPayment } from "./net-payments";

/** How a payment differs from the sum of its claims. */
export function describeDeduction(net: Money, deduction: Money): string {
  const currency = currencyIn(net);
  const taken = toMinor(deduction);
  const claims = toMoney(toMinor(net) + taken, currency);
  const amount = toMoney(Math.abs(taken), currency);
  return taken > 0
    ? t("{claims} of claims, less {amount} that they owe the company", { claims, amount })
    : t("{claims} of claims, plus {amount} that the company owes them", { claims, amount });
}

/** Those whose balance changes what they are paid, each with the net amount. */
export function Deductions({ payments }: { payments: NetPayment[] }): ReactNode {
  const changed = payments.filter(({ deduction }) => toMinor(deduction) !== 0);
  if (changed.length === 0) return null;
  return (
    <LongList items={changed} label={t("Paid after deductions")}>
      {({ person, personName, net, deduction }) => (
        <li key={person} className="flex items-center justify-between gap-3 px-4 py-2.5">
          <span className="min-w-0">
            <span className="block truncate font-medium">{t("{personName} will get", { personName })}</span>
            <span className="text-[13px] text-soft">{describeDeduction(net, deduction)}</span>
          </span>
          <Amount money={net} className="font-medium" />
        </li>
      )}
    </LongList>
  );
}
