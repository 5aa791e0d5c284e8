import { t } from "@/lib/language";
import { type Cell, isBlank, quote, textOf } from "../tables/cells";
import type { Column } from "../tables/columns";
import { directionOf } from "./choose-by-headers";
import type { Layout } from "./layout";
import { type Direction, readAmount, thousandthsOf, type WrittenAmount } from "./read-amount";

export interface RowMoney {
  amount: WrittenAmount;
  /** Where the row itself says which way the money went. */
  direction?: Direction;
}

export function whyNoAmount(cell: Cell): string {
  return isBlank(cell) ? t("It has no amount.") : t("{cell} is not an amount.", { cell: quote(cell) });
}

/** Banks fill the unused one of debit and credit with nothing, a dash or a zero. */
function isUnused(cell: Cell): boolean {
  return !/[\p{L}1-9]/u.test(String(cell)) || (!/[1-9]/.test(String(cell)) && readAmount(cell) !== undefined);
}

/** A row with both a debit and a credit comes to their difference. */
function difference(debit: WrittenAmount, credit: WrittenAmount): RowMoney {
  const [point, comma] = ([".", ","] as const).map(
    (mark) => Math.abs(thousandthsOf(debit, mark)) - Math.abs(thousandthsOf(credit, mark)),
  ) as [number, number];
  const sizeOf = (net: number): string | undefined =>
    Number.isNaN(net) ? undefined : (Math.abs(net) / 1000).toFixed(3);
  const isSpending = (Number.isNaN(point) ? comma : point) > 0;
  return {
    amount: { ...(isSpending ? debit : credit), size: { ".": sizeOf(point), ",": sizeOf(comma) } },
    direction: isSpending ? "spending" : "back",
  };
}

/** The row's amount, or the reason why it has none. */
export function readMoney(at: (column?: Column) => Cell, layout: Layout): RowMoney | string {
  if (layout.amount) {
    const other = isBlank(at(layout.amount)) && layout.otherCurrencies.find((column) => !isBlank(at(column)));
    const amount = readAmount(other ? `${at(other)} ${other.words}` : at(layout.amount));
    if (!amount) return whyNoAmount(at(layout.amount));
    return { amount, direction: amount.direction ?? directionOf(textOf(at(layout.indicator))) };
  }
  const [debitCell, creditCell] = [at(layout.debit), at(layout.credit)];
  const [debit, credit] = [readAmount(debitCell), readAmount(creditCell)];
  if (isUnused(creditCell)) return debit ? { amount: debit, direction: "spending" } : whyNoAmount(debitCell);
  if (!credit) return whyNoAmount(creditCell);
  if (isUnused(debitCell)) return { amount: credit, direction: "back" };
  return debit ? difference(debit, credit) : whyNoAmount(debitCell);
}
