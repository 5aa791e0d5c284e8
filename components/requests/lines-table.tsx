import type { ReactNode } from "react";
import type { Money } from "@/lib/money/amount";
import type { LineView } from "@/lib/requests/view-schema";
import { Amount, Day } from "../ui/values";

export function LineSummary({ line }: { line: LineView }): ReactNode {
  return (
    <div className="min-w-0">
      <p className="font-medium">{line.merchant}</p>
      <p className="text-[13px] text-soft">
        <Day date={line.date} />
        {line.category && ` · ${line.category}`}
        {line.paidBy === "company" && " · Company card"}
      </p>
      {line.note && <p className="mt-1 whitespace-pre-line text-[13px]">{line.note}</p>}
    </div>
  );
}

export function LinesTable({ lines, total }: { lines: LineView[]; total: Money }): ReactNode {
  return (
    <ul aria-label="Lines" className="panel divide-y overflow-hidden">
      {lines.map((line) => (
        <li key={line.id} className="flex items-baseline justify-between gap-4 px-4 py-2.5">
          <LineSummary line={line} />
          <Amount money={line} />
        </li>
      ))}
      {lines.length > 1 && (
        <li className="flex justify-between bg-canvas px-4 py-2.5 font-medium">
          Total <Amount money={total} />
        </li>
      )}
    </ul>
  );
}
