import Link from "next/link";
import type { ReactNode } from "react";
import type { BudgetView } from "@/lib/budgets/schema";
import { toMinor } from "@/lib/money/amount";
import { Meter } from "../ui/meter";
import { Amount } from "../ui/values";

export function BudgetFigures({
  name,
  amount,
  used,
  left,
  department,
  category,
  startsOn,
  endsOn,
}: BudgetView): ReactNode {
  const over = toMinor(left) < 0;
  const filter = new URLSearchParams({
    view: "all",
    status: "pending,changes_requested,approved,paid",
    from: startsOn,
    to: endsOn,
    ...(department && { department }),
    ...(category && { category }),
  });
  return (
    <div className="grid min-w-0 flex-1 gap-2">
      <p className="flex flex-wrap justify-between gap-x-4 font-medium">
        {name}
        <span className={over ? "text-bad" : undefined}>
          <Amount money={{ ...left, amount: left.amount.replace("-", "") }} /> {over ? "over" : "left"}
        </span>
      </p>
      <Meter used={toMinor(used)} of={toMinor(amount)} />
      <Link
        href={`/requests?${filter}`}
        prefetch={false}
        className="w-fit py-0.5 text-[13px] text-soft hover:underline"
      >
        <Amount money={used} /> of <Amount money={amount} /> approved or pending
      </Link>
    </div>
  );
}
