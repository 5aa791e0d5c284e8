import { v4 as uuid } from "uuid";
import type { Currency } from "@/lib/money/amount";
import type { LineView } from "@/lib/requests/view-schema";
import { withAmounts } from "../../ui/read-amounts";

/** A line as typed. Its id only tells React which row is which. */
export type DraftLine = Required<Omit<LineView, "currency">>;

export function blankLine(date: string): DraftLine {
  return { id: uuid(), amount: "", date, merchant: "", category: "", note: "", paidBy: "employee" };
}

export function toLineInputs(
  lines: DraftLine[],
  locale: string,
  currency: Currency,
): Omit<DraftLine, "id">[] {
  return withAmounts(locale, currency, (read) =>
    lines.map(({ id: _, ...line }, index) => ({
      ...line,
      amount: read(`lines.${index}.amount`, line.amount),
    })),
  );
}
