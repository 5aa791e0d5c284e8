import type { Cell } from "../tables/cells";
import type { Table } from "../tables/find-table";
import { askAboutMarks } from "./ask-about-marks";
import { describeFit } from "./balance-check";
import { chooseColumns } from "./choose-columns";
import { rowsAboveHeader } from "./find-statement-table";
import { finishRows } from "./finish-rows";
import { layoutKey } from "./layout-key";
import type { Answers, ColumnNames, StatementOptions } from "./options";
import { isZero, thousandthsOf } from "./read-amount";
import { type Entry, readEntries } from "./read-entry";
import { joinContinuedRows } from "./read-merchant";
import type { ReaderContext, Settled, StatementReading } from "./reading";
import { fitBalance, isSound, movementsOf } from "./running-balance";
import { convertMinorUnits, settleAmountUnit } from "./settle-amount-unit";
import { settleCurrency } from "./settle-currency";
import { settleDateOrder } from "./settle-date-order";
import { settleDecimalMark } from "./settle-decimal-mark";
import { feeFactorsOf, settleFees } from "./settle-fees";
import { settleSign } from "./settle-sign";

/** One amount column and a debit and credit pair are alternatives, so giving either sets aside the other. */
function withRecalled(given: ColumnNames, recalled: ColumnNames, headers: string[]): ColumnNames {
  const givesMoney = given.amount || given.debit || given.credit;
  const kept = Object.entries(recalled).filter(
    ([role, header]) =>
      headers.includes(header) && !(givesMoney && ["amount", "debit", "credit"].includes(role)),
  );
  return { ...Object.fromEntries(kept), ...given };
}

/** Chooses the columns, reads each row as it is written, settles what the writing means, and only then makes rows. */
export async function readTableStatement(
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
  const { layout, names, questions, likelyAnswers } = chooseColumns(table, columns, marks);
  const options: StatementOptions = { ...given, columns: names };
  if (layout.marked.length > 0) options.marks = marks;
  if (layout.marked.length > 0 && recalled.marks) remembered.push("marks");
  const unread = { rows: [], skipped: [], headers, options, questions, remembered };
  if (!layout.date || !layout.charged) {
    // What the likely columns would leave open is asked now, so that one round of answers is enough.
    for (const answer of isTrial ? [] : likelyAnswers) {
      const trial = await readTableStatement(
        table,
        { ...given, columns: answer },
        defaultCurrency,
        context,
        true,
      );
      questions.push(
        ...trial.questions.filter((one) => !questions.some(({ option }) => option === one.option)),
      );
    }
    return unread;
  }

  /** The option if it is given, then what the file shows, and then the earlier answer. */
  function settle<Option extends "dateOrder" | "decimalMark" | "amountUnit" | "fees">(
    option: Option,
    byFile: () => Settled<Answers[Option]>,
  ): Answers[Option] {
    const answers: Answers = given;
    if (answers[option]) return answers[option];
    const { value, question } = byFile();
    if (!question) return value;
    if (recalled[option]) remembered.push(option);
    else questions.push({ option, message: question });
    return recalled[option];
  }

  const { joined, absorbed } = joinContinuedRows(table.rows, layout);
  const readings = await readEntries(joined, layout);
  const entries = readings.filter((reading) => "amount" in reading);
  const answers = { ...recalled, ...given };
  const currency = settleCurrency(table, layout, entries, answers, defaultCurrency);
  options.dateOrder = settle("dateOrder", () => settleDateOrder(entries, layout, table.titles));
  options.decimalMark = settle("decimalMark", () => settleDecimalMark(entries, layout, currency.value));
  options.amountUnit = settle("amountUnit", () =>
    settleAmountUnit(entries, layout, currency.value, recalled.amountUnit === "minor"),
  );
  if (options.amountUnit === "minor") convertMinorUnits(readings, currency.value);

  const written = (entry: Entry): number => thousandthsOf(entry.amount, options.decimalMark);
  const sign = settleSign(
    // A row with only a fee has no sign to show.
    entries.filter(({ isRefund, amount }) => !isRefund && !isZero(amount)),
    layout,
    layout.balance ? movementsOf(readings, options, written) : [],
    given.spendIs,
    recalled,
  );
  options.spendIs = sign.value;
  if (sign.question) questions.push({ option: "spendIs", message: sign.question });
  if (!given.spendIs && sign.value && sign.value !== sign.suggested) remembered.push("spendIs");
  if (currency.question && (asksOnDoubt || !currency.isSlight))
    questions.push({ option: "currency", message: currency.question });
  if (!given.currency && recalled.currency && currency.isAssumed) remembered.push("currency");

  const isSpending = (entry: Entry): boolean => !entry.isRefund && sign.isSpending(entry);
  const incoming = (entry: Entry): number => Math.abs(written(entry)) * (isSpending(entry) ? -1 : 1);
  const movements = layout.balance || layout.fee ? movementsOf(readings, options, incoming) : [];
  options.fees = settle("fees", () => settleFees(movements, layout));
  const [fit] = fitBalance(movements, feeFactorsOf(movements, options.fees));
  const cells = new Map(table.rows.map((row) => [row.row, row.cells]));
  if (!isSound(fit) || fit.gaps.length > 0) {
    // A program that gives the sign has said how to read every row.
    const lacksSigns = Boolean(sign.lacksSigns) && (asksOnDoubt || !given.spendIs);
    const cellsOf = ({ row }: Entry): Cell[] => cells.get(row) ?? [];
    questions.push(...askAboutMarks({ entries, layout, cellsOf, incoming, lacksSigns }));
  }
  if (questions.length > 0) {
    if (!currency.question) options.currency ??= currency.value;
    return unread;
  }

  const conventions = { ...options, currency: currency.value, isSpending, feeFactor: fit?.feeFactor };
  const finished = await finishRows(readings, conventions);
  const skipped = [...rowsAboveHeader(table), ...table.skipped, ...absorbed, ...finished.skipped];
  const overrulesSign = sign.suggested !== undefined && sign.suggested !== sign.value;
  return {
    ...unread,
    rows: finished.rows,
    skipped: skipped.sort((one, other) => one.row - other.row),
    options: { ...options, currency: given.currency ?? finished.currency },
    balanceCheck: describeFit(fit),
    assumedCurrency: currency.isAssumed ? currency.value : undefined,
    source: { layout: key, recalled, overrulesSign, cells },
  };
}
