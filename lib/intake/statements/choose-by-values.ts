import { sumOf } from "@/lib/money/arithmetic";
import type { Column } from "../tables/columns";
import { couldBeCharged, hasDecimals, holdsAmounts } from "./choose-by-headers";
import { CLEAR_MAJORITY, readAmount, thousandthsOf } from "./read-amount";
import { currencySignIn } from "./read-currency";
import { balanceMoves } from "./running-balance";
import { BILLED, FEE } from "./vocabulary";

export type MoneyColumns = Partial<Record<"amount" | "debit" | "credit" | "balance", Column>>;

/** A column with its first rows' values. A blank is zero. */
interface Numbers {
  column: Column;
  values: number[];
}

const MOST_COLUMNS = 12;

function numbersOf(column: Column): Numbers {
  const values = column.top.map(readAmount).map((amount) => (amount ? thousandthsOf(amount) : 0));
  return { column, values };
}

/** Two neighbours of which every row fills just one. */
function arePair(one: Numbers, other: Numbers): boolean {
  const areNeighbours = Math.abs(one.column.index - other.column.index) === 1;
  return areNeighbours && one.values.every((value, index) => !value !== !other.values[index]);
}

/** Where a header names only one of debit and credit: the neighbour that has an amount on just the other rows. */
export function findOtherSide(side: Column | undefined, columns: Column[]): Column | undefined {
  if (!side || side.fill === 0) return undefined;
  const own = numbersOf(side);
  const others = columns.filter((column) => couldBeCharged(column) && holdsAmounts(column)).map(numbersOf);
  return others.find((other) => other.values.some(Boolean) && arePair(own, other))?.column;
}

/** The column whose amounts move the balance: the chosen one if they do, or else another. */
export function provenAmount(chosen: Column, balance: Column, columns: Column[]): Column | undefined {
  const balances = numbersOf(balance).values;
  const rivals = columns.filter(holdsAmounts).slice(0, MOST_COLUMNS);
  // One step that fits may be chance, which is enough to confirm a header but not to overrule it.
  return [chosen, ...(balance.sample.length > 2 ? rivals : [])].find((column) =>
    balanceMoves(balances, numbersOf(column).values),
  );
}

/** A fee under an unknown header: a column that makes up what the amounts leave of the balance's steps. */
export function findFeeByValues(money: Column[], balance: Column, columns: Column[]): Column | undefined {
  const balances = numbersOf(balance).values;
  const sides = money.map((column) => numbersOf(column).values);
  return columns.filter(holdsAmounts).find((column) => {
    const charged = [...numbersOf(column).values.entries()].filter(([, fee]) => fee);
    const fitting = charged.filter(([index, fee]) => {
      const amount = sumOf(sides, (values) => Math.abs(values[index] ?? 0));
      return [-1, 1].some((earlier) => {
        const step = Math.abs((balances[index] ?? 0) - (balances[index + earlier] ?? Number.NaN));
        return Math.abs(step - amount) === Math.abs(fee) && Math.abs(fee) < amount;
      });
    });
    return fitting.length > 0 && fitting.length >= charged.length - 1;
  });
}

/**
 * Other columns that could hold what was charged. One has money on rows where the chosen has none, as credits do beside
 * debits. Or it has the same amount on some rows only, as a billed amount does beside a foreign one.
 */
export function findRivals(chosen: Column, columns: Column[]): Column[] {
  const own = numbersOf(chosen).values.map(Math.abs);
  // A fee explains why gross and net differ.
  const isSettled =
    BILLED.test(chosen.words) ||
    currencySignIn(chosen.header) ||
    columns.some(({ words }) => FEE.test(words));
  return columns.filter((column) => {
    if (column === chosen || !couldBeCharged(column) || FEE.test(column.words)) return false;
    if (!holdsAmounts(column) || hasDecimals(column) !== hasDecimals(chosen)) return false;
    const filled = [...numbersOf(column).values.entries()].filter(([, value]) => value);
    const same = filled.filter(([index, value]) => Math.abs(value) === own[index]).length;
    if (filled.length > 0 && filled.every(([index]) => !own[index])) return true;
    return !isSettled && same > 0 && same < filled.length;
  });
}

/** Where no header names the amount: the amount, or the debit and credit, that a running balance confirms. */
export function findMoneyByValues(columns: Column[]): MoneyColumns | undefined {
  const numeric = columns.filter(holdsAmounts).slice(0, MOST_COLUMNS).map(numbersOf);
  const charged = numeric.filter(({ column }) => couldBeCharged(column));
  const pairs = charged.flatMap((left, index) =>
    charged
      .slice(index + 1)
      .filter((right) => arePair(left, right))
      .map((right) => [left, right] as const),
  );
  for (const balance of numeric) {
    for (const [left, right] of pairs.filter((pair) => !pair.includes(balance))) {
      const moves = balanceMoves(
        balance.values,
        left.values.map((value, index) => value || (right.values[index] ?? 0)),
      );
      if (!moves) continue;
      const rightFalls = moves.some((move, index) => (left.values[index] ? move > 0 : move < 0));
      // A card's balance rises with its spending, which is then most of the rows.
      if (rightFalls && right.column.fill < left.column.fill && left.column.fill < CLEAR_MAJORITY) continue;
      const [debit, credit] =
        rightFalls && right.column.fill >= left.column.fill ? [right, left] : [left, right];
      return { debit: debit.column, credit: credit.column, balance: balance.column };
    }
    const amount = charged.find(
      (other) =>
        other !== balance &&
        !pairs.some((pair) => pair.includes(other)) &&
        balanceMoves(balance.values, other.values),
    );
    if (amount) return { amount: amount.column, balance: balance.column };
  }
}
