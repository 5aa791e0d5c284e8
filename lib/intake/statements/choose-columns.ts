import { phrase } from "@/lib/language";
import { invalidField } from "@/lib/platform/problem";
import { wordsOf } from "../tables/cells";
import {
  askForMissing,
  type Column,
  columnChooser,
  columnsOf,
  findNamed,
  holds,
  isUnheaded,
  variety,
} from "../tables/columns";
import type { Table } from "../tables/find-table";
import { findCurrency, findIndicator, findOtherCurrencies, holdsAmounts } from "./choose-by-headers";
import { findFeeByValues } from "./choose-by-values";
import { dateCandidates, holdsDates, refuseDatesWithoutYear } from "./choose-date-column";
import { chooseMerchant, holdsIbans } from "./choose-merchant";
import { findMoneyColumns } from "./choose-money-columns";
import type { Layout } from "./layout";
import type { ColumnNames, Marks } from "./options";
import { hasShortYearFirst } from "./read-date";
import type { StatementQuestion } from "./reading";
import {
  BALANCE,
  CARD_NUMBER,
  CHARGED,
  FEE,
  KIND_OF_ACCOUNT,
  KIND_OF_ROW,
  OWN_ACCOUNT,
  REFERENCE,
  STATUS,
  WAY_OF_PAYING,
} from "./vocabulary";

const ROLE_NAMES = {
  date: phrase("date"),
  amount: phrase("amount"),
  merchant: phrase("merchant"),
  debit: phrase("debit"),
  credit: phrase("credit"),
  currency: phrase("currency"),
  card: phrase("card"),
};
const ROLES = Object.keys(ROLE_NAMES) as (keyof ColumnNames)[];

/** The columns as the dated rows fill them, without totals and small print. */
function columnsOfDated(table: Table, columns: Column[]): Column[] {
  const dates = columns.filter(holdsDates);
  const rows = table.rows.filter(({ cells }) => dates.some(({ index }) => /\d/.test(String(cells[index]))));
  return rows.length === 0 || rows.length === table.rows.length ? columns : columnsOf({ ...table, rows });
}

function isKind(column: Column): boolean {
  if (isUnheaded(column)) return holds(column, (cell) => WAY_OF_PAYING.test(wordsOf(cell)));
  return KIND_OF_ROW.test(column.words) && !KIND_OF_ACCOUNT.test(column.words);
}

function isStatus(column: Column): boolean {
  return STATUS.test(column.words) || holds(column, (cell) => CHARGED.test(wordsOf(cell)));
}

function isOwnAccount(column: Column): boolean {
  const { words, fill, sample } = column;
  return OWN_ACCOUNT.test(words) && fill === 1 && variety(column) <= Math.max(1, sample.length / 2);
}

/** `likelyAnswers` are what the person may well say, where the date or the amount is among the questions. */
export function chooseColumns(
  table: Table,
  given: ColumnNames,
  marks: Marks,
): { layout: Layout; names: ColumnNames; questions: StatementQuestion[]; likelyAnswers: ColumnNames[] } {
  const whole = columnsOf(table);
  const columns = columnsOfDated(table, whole);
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

  // A day's balance may stand on a row with no date.
  const [headedBalance] = others
    .filter(({ words, index }) => BALANCE.test(words) && holdsAmounts(whole[index] as Column))
    .sort((one, other) => other.fill - one.fill);
  const { balance, amounts, ...found } = findMoneyColumns(others, headedBalance);
  const money =
    !given.amount && (given.debit || given.credit || found.hasSides)
      ? { debit: named("debit") ?? found.debit, credit: named("credit") ?? found.credit }
      : { amount: choose("amount", amounts, true), indicator: findIndicator(others) };
  const charges = [money.amount, money.debit, money.credit].filter((column) => column !== undefined);
  const [charged] = charges;
  const currency = named("currency") ?? (charged && findCurrency(columns, charged));
  const creditCurrency = money.credit && !given.currency ? findCurrency(columns, money.credit) : undefined;

  const used = [creditCurrency, currency, balance, ...Object.values(money)];
  const texts = others.filter((column) => !used.includes(column));
  const { candidates: merchants, ...merchantColumns } = chooseMerchant(texts, columns);
  const merchant = choose("merchant", merchants, true);

  const layout: Layout = {
    ...money,
    ...merchantColumns,
    date,
    dates,
    shortYearFirst: hasShortYearFirst(date?.sample ?? []),
    charged,
    currency,
    creditCurrency,
    otherCurrencies: findOtherCurrencies(others, money.amount),
    // Some banks repeat today's balance on every row.
    balance: balance && balance.sample.length > 1 && variety(balance) === 1 ? undefined : balance,
    fee:
      texts.find((column) => FEE.test(column.words) && holdsAmounts(column)) ??
      (balance && findFeeByValues(charges, balance, texts)),
    merchant,
    merchantIsChosen: merchant !== merchants[0],
    texts,
    card,
    account: others.find(isOwnAccount),
    ibans: others.find(holdsIbans),
    reference: others.find(({ words }) => REFERENCE.test(words)),
    statuses: others.filter(isStatus),
    kinds: others.filter(isKind),
    marks,
    marked: columns.filter(({ header }) => Object.keys(marks).some((mark) => mark.startsWith(`${header}: `))),
  };
  const names = Object.fromEntries(
    ROLES.flatMap((role) => (layout[role] ? [[role, layout[role].header]] : [])),
  );
  const likelyMoney = charged ? [{}] : amounts.slice(0, 3).map(({ header }) => ({ amount: header }));
  const likelyAnswers = (date ? [date] : dateCandidates(dates).slice(0, 2)).flatMap(({ header }) =>
    likelyMoney.map((answer) => ({ ...given, date: header, ...answer })),
  );
  return { layout, names, questions, likelyAnswers };
}
