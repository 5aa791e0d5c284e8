import { phrase, t } from "@/lib/language";
import { invalidField, Problem } from "@/lib/platform/problem";
import { quote, wordsOf } from "../tables/cells";
import {
  askForMissing,
  bestNamed,
  type Column,
  columnChooser,
  columnsOf,
  findNamed,
  holds,
  isUnheaded,
  variety,
} from "../tables/columns";
import type { Table } from "../tables/find-table";
import {
  amountCandidates,
  findCurrency,
  findIndicator,
  findOtherCurrencies,
  findSide,
  holdsAmounts,
} from "./choose-amount-columns";
import {
  findFeeByValues,
  findMoneyByValues,
  findOtherSide,
  findRivals,
  provenAmount,
} from "./choose-by-values";
import { chooseMerchant, holdsIbans, type MerchantColumns } from "./choose-merchant";
import type { ColumnNames, Marks } from "./options";
import { hasShortYearFirst, isReadable, lacksYear, readDate, readDateOrSerial } from "./read-date";
import type { StatementQuestion } from "./reading";
import {
  AMOUNT,
  BALANCE,
  CARD_NUMBER,
  CHARGED,
  DATE,
  FEE,
  KIND_OF_ACCOUNT,
  KIND_OF_ROW,
  LOOSE_AMOUNT,
  OTHER_DATE,
  OWN_ACCOUNT,
  REFERENCE,
  STATUS,
  WAY_OF_PAYING,
} from "./vocabulary";

export interface Layout
  extends Partial<
      Record<keyof ColumnNames | "indicator" | "balance" | "reference" | "fee" | "account", Column>
    >,
    Omit<MerchantColumns, "candidates"> {
  /** Where the credit column has a currency column of its own. */
  creditCurrency?: Column;
  /** Columns of amounts in the currency of their header, for the rows that leave `amount` blank. */
  otherCurrencies: Column[];
  /** Every column of dates, since any of them can show the order. */
  dates: Column[];
  /** Its dates are written as 26/11/14 for 14 November 2026. */
  shortYearFirst: boolean;
  /** The person chose another merchant column than the likeliest, so it is taken as it stands. */
  merchantIsChosen: boolean;
  statuses: Column[];
  kinds: Column[];
  /** Every column but the dates, the money, the card and the merchant's. */
  unexplained: Column[];
  /** The columns that a row's merchant can come from. */
  texts: Column[];
  marks: Marks;
  /** The columns that `marks` names. */
  marked: Column[];
  /** A column of account numbers, which a card's statement does not have, nor one from the US. */
  ibans?: Column;
}

function holdsDates(column: Column): boolean {
  const read = DATE.some((pattern) => pattern.test(column.words)) ? readDateOrSerial : readDate;
  return holds(column, (cell) => isReadable(read(cell)));
}

function dateCandidates(dates: Column[]): Column[] {
  const usable = dates.filter(({ words }) => !OTHER_DATE.test(words));
  const named = bestNamed(usable, DATE);
  const [first, ...others] = named.length > 0 ? named : usable.filter(({ fill }) => fill >= 0.5);
  // Columns that often agree are the booking and value dates of one payment, and either will do.
  const agrees = ({ top }: Column): boolean => top.some((cell, index) => cell === first?.top[index]);
  return first && (named.length > 0 || others.every(agrees)) ? [first] : usable;
}

/** No answer could make such a file readable, so it is not asked which column holds the date. */
function refuseDatesWithoutYear(columns: Column[]): void {
  const column = columns.find(
    (each) => DATE.some((pattern) => pattern.test(each.words)) && holds(each, lacksYear),
  );
  if (column)
    throw new Problem(
      "invalid",
      t(
        "The dates in the column {header} have no year, as in {cell}. Add the year in a spreadsheet program, or choose another export.",
        {
          header: quote(column.header),
          cell: quote(column.sample.find(lacksYear)),
        },
      ),
    );
}

/** The columns as the dated rows fill them, without totals and small print. */
function columnsOfDated(table: Table, columns: Column[], dates: Column[]): Column[] {
  const rows = table.rows.filter(({ cells }) =>
    dates.some(({ index }) => /\d/.test(String(cells[index] ?? ""))),
  );
  return rows.length === 0 || rows.length === table.rows.length ? columns : columnsOf({ ...table, rows });
}

/** A header alone does not settle the amount: the balance proves it, or no other column's values could be it. */
function checkAmount(headed: Column[], balance: Column | undefined, others: Column[]): Column[] {
  const [chosen, another] = headed;
  if (!chosen || another) return headed;
  const proven = balance && provenAmount(chosen, balance, others);
  if (proven && proven !== chosen) return [proven];
  const accounted = findOtherCurrencies(others, chosen);
  const rivals = findRivals(chosen, others).filter(
    (column) => !accounted.includes(column) && column !== balance,
  );
  return proven && chosen.fill === 1 ? headed : [chosen, ...rivals];
}

function isKind(column: Column): boolean {
  if (isUnheaded(column)) return holds(column, (cell) => WAY_OF_PAYING.test(wordsOf(cell)));
  return KIND_OF_ROW.test(column.words) && !KIND_OF_ACCOUNT.test(column.words);
}

function isStatus(column: Column): boolean {
  return STATUS.test(column.words) || holds(column, (cell) => CHARGED.test(wordsOf(cell)));
}

const ROLE_NAMES = {
  date: phrase("date"),
  amount: phrase("amount"),
  merchant: phrase("merchant"),
  debit: phrase("debit"),
  credit: phrase("credit"),
  currency: phrase("currency"),
  card: phrase("card"),
};

export function chooseColumns(
  table: Table,
  given: ColumnNames,
  marks: Marks,
): { layout: Layout; questions: StatementQuestion[]; likelyAnswers: ColumnNames[] } {
  const whole = columnsOf(table);
  const columns = columnsOfDated(table, whole, whole.filter(holdsDates));
  const { choose, questions } = columnChooser<"date" | "amount" | "merchant">(columns, given, ROLE_NAMES);

  function named(role: "debit" | "credit" | "currency" | "card"): Column | undefined {
    const header = given[role];
    const column = header === undefined ? undefined : findNamed(columns, header);
    if (header && !column)
      throw invalidField(`columns.${role}`, askForMissing(ROLE_NAMES[role], header, columns));
    return column;
  }

  const dates = columns.filter(holdsDates);
  if (dates.length === 0) refuseDatesWithoutYear(columns);
  const date = choose("date", dateCandidates(dates), true);
  const card = named("card") ?? columns.find(({ words }) => CARD_NUMBER.test(words));
  const others = columns.filter((column) => column !== date && column !== card && !dates.includes(column));

  const headed = amountCandidates(others);
  const [headedDebit, headedCredit] = [findSide(others, "debit"), findSide(others, "credit")];
  const sides = {
    debit: headedDebit ?? findOtherSide(headedCredit, others),
    credit: headedCredit ?? findOtherSide(headedDebit, others),
  };
  const isNamed =
    sides.debit ||
    (headed.length === 1 && headed.some(({ words }) => AMOUNT.test(words) || LOOSE_AMOUNT.test(words)));
  const isRival = (column: Column): boolean =>
    headed.includes(column) || !headed.some(({ words }) => AMOUNT.test(words)) || BALANCE.test(column.words);
  const found = isNamed ? undefined : findMoneyByValues(others.filter(isRival));
  const debit = named("debit") ?? sides.debit ?? found?.debit;
  const credit = named("credit") ?? sides.credit ?? found?.credit;
  // A day's balance may stand on a row with no date.
  const balances = others.filter(
    ({ words, index }) => BALANCE.test(words) && holdsAmounts(whole[index] as Column),
  );
  const balance = balances.sort((one, other) => other.fill - one.fill)[0] ?? found?.balance;
  const candidates = found?.amount ? [found.amount] : checkAmount(headed, balance, others);
  // A debit column alone does as well as an amount; a credit column alone would miss the spending.
  const debitAlone = debit && (found?.amount ? [found.amount] : headed).every((column) => column === debit);
  const hasSides = given.amount
    ? false
    : given.debit || given.credit || debitAlone || (debit && credit && [debit, credit].some(holdsAmounts));
  const money = hasSides
    ? { debit, credit }
    : { amount: choose("amount", candidates, true), indicator: findIndicator(others) };
  const charged = money.amount ?? money.debit ?? money.credit;
  const currency = named("currency") ?? (charged && findCurrency(columns, charged));

  const creditCurrency = money.credit && !given.currency ? findCurrency(columns, money.credit) : undefined;
  const used = [creditCurrency, currency, balance, ...Object.values(money)];
  const unused = others.filter((column) => !used.includes(column));
  const { candidates: merchants, ...merchantColumns } = chooseMerchant(unused, columns);
  const merchant = choose("merchant", merchants, true);

  const charges = [money.amount, money.debit, money.credit].filter((column) => column !== undefined);
  const fee =
    unused.find((column) => FEE.test(column.words) && holdsAmounts(column)) ??
    (balance && findFeeByValues(charges, balance, unused));
  const statuses = others.filter(isStatus);
  const explained = [merchant, fee, ...statuses, ...merchantColumns.descriptions];

  const layout: Layout = {
    ...money,
    date,
    merchant,
    currency,
    creditCurrency,
    otherCurrencies: findOtherCurrencies(others, money.amount),
    dates,
    ...merchantColumns,
    merchantIsChosen: merchant !== merchants[0],
    shortYearFirst: hasShortYearFirst(date?.sample ?? []),
    // Some banks repeat today's balance on every row.
    balance: balance && balance.sample.length > 1 && variety(balance) === 1 ? undefined : balance,
    fee,
    account: others.find(
      (column) =>
        OWN_ACCOUNT.test(column.words) &&
        column.fill === 1 &&
        variety(column) <= Math.max(1, column.sample.length / 2),
    ),
    reference: others.find(({ words }) => REFERENCE.test(words)),
    card,
    statuses,
    kinds: others.filter(isKind),
    unexplained: unused.filter((column) => !explained.includes(column)),
    texts: unused,
    marks,
    marked: columns.filter(({ header }) => Object.keys(marks).some((mark) => mark.startsWith(`${header}: `))),
    ibans: others.find(holdsIbans),
  };
  const [likelyDates, likelyAmounts] = [date ? [date] : dateCandidates(dates), charged ? [] : candidates];
  const likelyAnswers = [0, 1, 2]
    .slice(0, Math.max(likelyDates.length, likelyAmounts.length))
    .map((index) => ({
      ...given,
      date: (likelyDates[index] ?? likelyDates[0])?.header,
      ...(!charged && { amount: (likelyAmounts[index] ?? likelyAmounts[0])?.header }),
    }));
  return {
    layout,
    questions,
    likelyAnswers: likelyAnswers.filter((answer) => answer.date && (charged || answer.amount)),
  };
}
