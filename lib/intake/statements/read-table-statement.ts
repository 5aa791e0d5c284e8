import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { type Cell, isBlank, type Sheet, type SkippedRow, wordsOf } from "../tables/cells";
import { findTable, type Table, type TableClues } from "../tables/find-table";
import { askAboutMarks } from "./ask-about-marks";
import { chooseColumns, type Layout } from "./choose-columns";
import { linesUp } from "./extra-cells";
import { finishRows } from "./finish-rows";
import { layoutKey } from "./layout-key";
import type { Answers, ColumnNames, StatementOptions } from "./options";
import { readAmount, thousandthsOf } from "./read-amount";
import { isReadable, readDate } from "./read-date";
import { type Entry, readEntries } from "./read-entry";
import { joinContinuedRows } from "./read-merchant";
import type { ReaderContext, Settled, StatementReading } from "./reading";
import { describeFit, isSound, movementsOf } from "./running-balance";
import { settleCurrency } from "./settle-currency";
import { settleDateOrder } from "./settle-date-order";
import { settleDecimalMark } from "./settle-decimal-mark";
import { settleFees } from "./settle-fees";
import { settleSign } from "./settle-sign";
import { AMOUNT, BALANCE, CREDIT, CURRENCY, DATE, DEBIT, MERCHANT } from "./vocabulary";

const MEANINGS = Object.entries({
  date: DATE,
  debit: [DEBIT],
  credit: [CREDIT],
  amount: [AMOUNT],
  merchant: MERCHANT,
  balance: [BALANCE],
  currency: [CURRENCY],
});

function cluesFor(given: ColumnNames): TableClues {
  return {
    meaningOf: (words) =>
      Object.entries(given).find(([, header]) => header && wordsOf(header) === words)?.[0] ??
      MEANINGS.find(([, patterns]) => patterns.some((pattern) => pattern.test(words)))?.[0],
    isData: (cell) => isReadable(readDate(cell)) || /\d[.,]\d\d\W*$/.test(String(cell).slice(-30)),
    linesUp,
  };
}

function namesOf(layout: Layout): ColumnNames {
  const roles = ["date", "amount", "merchant", "debit", "credit", "currency", "card"] as const;
  return Object.fromEntries(roles.flatMap((role) => (layout[role] ? [[role, layout[role].header]] : [])));
}

function requireRows(table: Table): void {
  if (table.rows.length === 0) {
    const [first] = table.skipped;
    if (!first) throw new Problem("invalid", t("The file has a header but no rows."));
    const { row, reason } = first;
    throw new Problem(
      "invalid",
      t("The file has no row that can be read. Row {row}: {reason}", { row, reason }),
    );
  }
}

/** One amount column and a debit and credit pair are alternatives, so giving either sets aside the other. */
function withRecalled(given: ColumnNames, recalled: ColumnNames, headers: string[]): ColumnNames {
  const givesMoney = given.amount || given.debit || given.credit;
  const kept = Object.entries(recalled).filter(
    ([role, header]) =>
      headers.includes(header) && !(givesMoney && ["amount", "debit", "credit"].includes(role)),
  );
  return { ...Object.fromEntries(kept), ...given };
}

export function readTableStatement(
  sheets: [Sheet, ...Sheet[]],
  given: StatementOptions,
  defaultCurrency: string,
  context: ReaderContext,
): Promise<StatementReading> {
  const table = findTable(sheets, cluesFor(given.columns ?? {}));
  requireRows(table);
  return readTable(table, given, defaultCurrency, context);
}

/** Some banks list pending or foreign payments above the table, where they would be taken for its titles. */
function rowsAboveHeader({ titles }: Table): SkippedRow[] {
  const isPayment = (cells: Cell[]): boolean =>
    cells.filter((cell) => !isBlank(cell)).length > 2 &&
    cells.some((cell) => isReadable(readDate(cell))) &&
    cells.some((cell) => /[.,]\d\d\D*$/.test(String(cell)) && readAmount(cell)) &&
    !cells.some((cell) => BALANCE.test(wordsOf(cell)));
  return titles
    .filter(({ cells }) => isPayment(cells))
    .map(({ row }) => ({ row, reason: t("It is above the header of the table that was read.") }));
}

async function readTable(
  table: Table,
  given: StatementOptions,
  defaultCurrency: string,
  context: ReaderContext,
  isTrial = false,
): Promise<StatementReading> {
  const { recall, asksOnDoubt } = context;
  const { headers } = table;
  const key = layoutKey(table);
  const recalled: Answers = (!given.forget && (await recall?.(key))) || {};
  const columns = withRecalled(given.columns ?? {}, recalled.columns ?? {}, headers);
  const remembered = Object.keys(columns).length > Object.keys(given.columns ?? {}).length ? ["columns"] : [];
  const marks = { ...recalled.marks, ...given.marks };
  const { layout, questions, likelyAnswers } = chooseColumns(table, columns, marks);
  const options: StatementOptions = { ...given, columns: namesOf(layout) };
  if (layout.marked.length > 0) options.marks = marks;
  if (layout.marked.length > 0 && recalled.marks) remembered.push("marks");
  const unread = { rows: [], skipped: [], headers, options, questions, remembered };
  if (!layout.date || !(layout.amount ?? layout.debit ?? layout.credit)) {
    // What the likely columns would leave open is asked now, so that one round of answers is enough.
    for (const answer of isTrial ? [] : likelyAnswers) {
      const trial = await readTable(table, { ...given, columns: answer }, defaultCurrency, context, true);
      questions.push(
        ...trial.questions.filter((one) => !questions.some(({ option }) => option === one.option)),
      );
    }
    return unread;
  }

  /** The option if it is given, then what the file shows, and then the earlier answer. */
  function settle<Option extends "dateOrder" | "decimalMark">(
    option: Option,
    byFile: () => Settled<Answers[Option]>,
  ): Answers[Option] {
    const answers: Answers = given;
    if (answers[option]) return answers[option];
    const { value, question } = byFile();
    if (!question) return value;
    if (recalled[option]) remembered.push(option);
    else questions.push(question);
    return recalled[option];
  }

  const { joined, absorbed } = joinContinuedRows(table.rows, layout);
  const readings = await readEntries(joined, layout);
  const entries = readings.filter((reading) => "amount" in reading);
  const currency = settleCurrency(
    table,
    layout,
    entries,
    given.currency ?? recalled.currency,
    defaultCurrency,
    Boolean(given.dateOrder ?? recalled.dateOrder),
  );
  options.dateOrder = settle("dateOrder", () => settleDateOrder(entries, layout, table.titles));
  options.decimalMark = settle("decimalMark", () => settleDecimalMark(entries, layout, currency.value));
  const written = (entry: Entry): number => thousandthsOf(entry.amount, options.decimalMark);
  const sign = settleSign(
    entries.filter(({ isRefund }) => !isRefund),
    layout,
    layout.balance ? movementsOf(readings, options, written) : [],
    given.spendIs,
    recalled,
  );
  options.spendIs = sign.value;
  const isSpending = (entry: Entry): boolean => !entry.isRefund && sign.isSpending(entry);
  const incoming = (entry: Entry): number => Math.abs(written(entry)) * (isSpending(entry) ? -1 : 1);
  const movements = layout.balance || layout.fee ? movementsOf(readings, options, incoming) : [];
  const fees = settleFees(movements, layout, given.fees, recalled.fees);

  const open = [sign.question, (asksOnDoubt || !currency.isSlight) && currency.question, fees.question];
  questions.push(...open.flatMap((question) => question || []));
  const cells = new Map(table.rows.map((row) => [row.row, row.cells]));
  const isProven = isSound(fees.fit) && fees.fit.gaps.length === 0;
  if (!isProven) {
    // A program that gives the sign has said how to read every row.
    const lacksSigns = Boolean(sign.lacksSigns) && (asksOnDoubt || !given.spendIs);
    const cellsOf = ({ row }: Entry): Cell[] => cells.get(row) ?? [];
    questions.push(...askAboutMarks({ entries, layout, cellsOf, incoming, lacksSigns }));
  }
  if (!questions.some(({ option }) => option === "fees")) options.fees = fees.value;
  if (!given.spendIs && sign.value && sign.value !== sign.suggested) remembered.push("spendIs");
  if (!given.currency && recalled.currency && currency.isOpen) remembered.push("currency");
  if (recalled.fees && fees.isOpen) remembered.push("fees");
  if (questions.length > 0) {
    if (!currency.question) options.currency ??= currency.value;
    return unread;
  }

  const conventions = {
    ...options,
    currency: currency.value,
    isSpending,
    feeFactor: fees.factor,
  };
  const finished = await finishRows(readings, conventions);
  return {
    ...unread,
    rows: finished.rows,
    skipped: [...rowsAboveHeader(table), ...table.skipped, ...absorbed, ...finished.skipped].sort(
      (one, other) => one.row - other.row,
    ),
    options: { ...options, currency: given.currency ?? finished.currency },
    balanceCheck: describeFit(fees.fit),
    source: {
      layout: key,
      recalled,
      overrulesSign: sign.suggested !== undefined && sign.suggested !== sign.value,
      cells,
    },
  };
}
