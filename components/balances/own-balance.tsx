import { ChevronRight, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { toMinor } from "@/lib/money/amount";
import { useApi, useMe } from "../data/api";
import { Link } from "../ui/link";

/** What the company owes the viewer, or they owe it, as a way into their balance. */
export function OwnBalance(): ReactNode {
  const balance = useApi("/balances/{id}", { id: useMe().email }).data?.balance;
  if (!balance) return null;
  const amount = { ...balance, amount: balance.amount.replace("-", "") };
  const minor = toMinor(balance);
  return (
    <Link href="/balance" className="panel flex items-center gap-3 px-4 py-2.5 hover:bg-canvas">
      <Wallet className="size-4 text-soft" />
      <span className="flex-1 font-medium" suppressHydrationWarning>
        {minor > 0
          ? t("You are owed {amount}", { amount })
          : minor < 0
            ? t("You owe the company {amount}", { amount })
            : t("Nothing is owed to you or by you")}
      </span>
      <ChevronRight className="size-4 text-soft" />
    </Link>
  );
}
