import type { Column } from "../tables/columns";
import {
  amountCandidates,
  findOtherCurrencies,
  findSide,
  holdsAmounts,
  isHeadedAsAmount,
} from "./choose-by-headers";
import {
  findMoneyByValues,
  findOtherSide,
  findRivals,
  type MoneyColumns,
  provenAmount,
} from "./choose-by-values";
import { AMOUNT, BALANCE } from "./vocabulary";

/** A header alone does not settle the amount: the balance proves it, or no other column's values could be it. */
function checkAmount(headed: Column[], balance: Column | undefined, columns: Column[]): Column[] {
  const [chosen, another] = headed;
  if (!chosen || another) return headed;
  const proven = balance && provenAmount(chosen, balance, columns);
  if (proven && (proven !== chosen || chosen.fill === 1)) return [proven];
  const accounted = [balance, ...findOtherCurrencies(columns, chosen)];
  return [chosen, ...findRivals(chosen, columns).filter((column) => !accounted.includes(column))];
}

/** By the headers, and where they fail by the values. `hasSides` prefers debit and credit to any of `amounts`. */
export function findMoneyColumns(
  columns: Column[],
  headedBalance: Column | undefined,
): MoneyColumns & { amounts: Column[]; hasSides: boolean } {
  const headed = amountCandidates(columns);
  const [headedDebit, headedCredit] = [findSide(columns, "debit"), findSide(columns, "credit")];
  const sides = {
    debit: headedDebit ?? findOtherSide(headedCredit, columns),
    credit: headedCredit ?? findOtherSide(headedDebit, columns),
  };
  const isNamed = sides.debit || (headed.length === 1 && headed.some(isHeadedAsAmount));
  const rivals = headed.some(({ words }) => AMOUNT.test(words))
    ? columns.filter((column) => headed.includes(column) || BALANCE.test(column.words))
    : columns;
  const found = isNamed ? undefined : findMoneyByValues(rivals);
  const { debit, credit } = { ...sides, ...found };
  const balance = headedBalance ?? found?.balance;
  // An empty debit column is a month with no spending, unless another column has money on the other rows.
  const strays =
    debit?.fill === 0 && credit?.fill
      ? findRivals(
          credit,
          columns.filter((column) => column !== balance),
        )
      : [];
  if (credit && strays.length > 0)
    return { debit, credit, balance, amounts: [...strays, credit], hasSides: false };
  // A debit column alone does as well as an amount; a credit column alone would miss the spending.
  const isDebitAlone = headed.every((column) => column === debit);
  const hasSides = Boolean(debit && (isDebitAlone || (credit && [debit, credit].some(holdsAmounts))));
  const amounts = found?.amount ? [found.amount] : checkAmount(headed, balance, columns);
  return { debit, credit, balance, amounts, hasSides };
}
