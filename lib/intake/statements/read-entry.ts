import { t } from "@/lib/language";
import {
  type Cell,
  cut,
  isBlank,
  quote,
  type SheetRow,
  type SkippedRow,
  textOf,
  wordsOf,
} from "../tables/cells";
import type { Column } from "../tables/columns";
import { mapInTurns } from "../tables/in-turns";
import { lastDigits } from "./card-number";
import type { Layout } from "./layout";
import type { Marks } from "./options";
import { isZero, readAmount, type WrittenAmount } from "./read-amount";
import { type DateReadings, isReadable, readDateOrSerial } from "./read-date";
import { readMerchant, readPayer } from "./read-merchant";
import { type RowMoney, readMoney } from "./read-money";
import { NOT_CHARGED, OTHER_DATE, SUMMARY, TOTAL } from "./vocabulary";

/** A transaction as written, before the file as a whole has settled how to read it. */
export interface Entry extends RowMoney {
  row: number;
  dateCell: Cell;
  dates: DateReadings;
  /** The person said that rows with its mark are refunds. */
  isRefund?: boolean;
  currencySign?: string;
  merchant: string;
  /** Takes the merchant's place if the money came in. */
  payer?: string;
  /** The bank's word for the kind of transaction, such as "Sale". */
  kind: string;
  reference?: string;
  card?: string;
  fee?: WrittenAmount;
  balance?: WrittenAmount;
  /** Tells apart the accounts of one file, each with its own balance. */
  account?: string;
}

/** A row that is not imported may still state the balance. A pending one may have moved it. */
export interface SkippedEntry extends SkippedRow {
  balance?: WrittenAmount;
  isPending?: boolean;
}

/** How the option `marks` names one text in one column. */
export function markOf({ header }: Column, cell: Cell): string {
  return `${header}: ${cut(textOf(cell), 200)}`;
}

export function whyNotCharged(status: Cell): string {
  return t("It has not been charged: its status is {status}.", { status: quote(status) });
}

export function whyNoDate(cell: Cell): string {
  return isBlank(cell)
    ? t("It has no date.")
    : t("{cell} is not a date between 1990 and 2199.", { cell: quote(cell) });
}

function readEntry({ row, cells }: SheetRow, layout: Layout, dateAbove: Cell): Entry | SkippedEntry {
  const at = (column?: Column): Cell => (column && cells[column.index]) ?? "";
  const merchant = readMerchant(cells, layout);
  const words = wordsOf(merchant);
  const balance = layout.balance && readAmount(at(layout.balance));
  const summary = SUMMARY.test(words)
    ? merchant
    : merchant === "" && cells.find((cell) => SUMMARY.test(wordsOf(cell)));
  if (summary)
    return { row, reason: t("{merchant} is not a transaction.", { merchant: quote(summary) }), balance };

  let dateCell = at(layout.date);
  if (isBlank(dateCell)) {
    const other = layout.dates.find((column) => !OTHER_DATE.test(column.words) && !isBlank(at(column)));
    // A statement laid out as on paper dates only the first row of each day.
    const isOfSameDay = (balance || (layout.balance?.fill ?? 1) < 1) && merchant !== "" && !TOTAL.test(words);
    dateCell = other ? at(other) : isOfSameDay ? dateAbove : "";
  }
  const dates = readDateOrSerial(
    layout.shortYearFirst && /^\d\d\D/.test(String(dateCell)) ? `20${dateCell}` : dateCell,
  );
  if (!isReadable(dates)) return { row, reason: whyNoDate(dateCell) };

  const markedAs = (meaning: Marks[string]): Column | undefined =>
    layout.marked.find((column) => layout.marks[markOf(column, at(column))] === meaning);
  const leftOut = markedAs("skip");
  if (leftOut) {
    const reason = t("You chose to leave out rows with {text}.", { text: quote(at(leftOut)) });
    return { row, reason, balance, isPending: true };
  }

  // A reversed payment that moved the balance has a second row, which gives the money back.
  const isUncharged = (cell: Cell): boolean =>
    NOT_CHARGED.test(wordsOf(cell)) || (!balance && wordsOf(cell) === "reversed");
  const status = layout.statuses.map(at).find(isUncharged);
  if (status) return { row, reason: whyNotCharged(status), balance, isPending: true };

  const written = layout.fee && readAmount(at(layout.fee));
  const fee = written && !isZero(written) ? written : undefined;
  // A row may charge a fee and nothing else.
  const isFeeAlone =
    fee && [layout.amount, layout.debit, layout.credit, ...layout.otherCurrencies].map(at).every(isBlank);
  const money = readMoney(isFeeAlone ? () => 0 : at, layout);
  if (typeof money === "string") return { row, reason: money };
  if (isZero(money.amount) && !fee) return { row, reason: t("Its amount is zero.") };

  return {
    row,
    dateCell,
    dates,
    ...money,
    isRefund: markedAs("refund") !== undefined,
    fee,
    balance,
    account: String(at(layout.account)),
    currencySign:
      textOf(at(layout.currency) || at(layout.creditCurrency))
        .normalize("NFKC")
        .replace(/\.$/, "")
        .toUpperCase() || money.amount.currencySign,
    merchant,
    payer: readPayer(cells, layout),
    kind: layout.kinds.map(at).join(" "),
    reference: textOf(at(layout.reference)) || undefined,
    card: lastDigits(textOf(at(layout.card))),
  };
}

export function readEntries(rows: SheetRow[], layout: Layout): Promise<(Entry | SkippedEntry)[]> {
  let dateAbove: Cell = "";
  const { balance } = layout;
  const lastBalanced = (balance && rows.findLast(({ cells }) => !isBlank(cells[balance.index]))?.row) ?? 0;
  return mapInTurns(rows, (row) => {
    const reading = readEntry(row, layout, row.row <= lastBalanced ? dateAbove : "");
    if ("amount" in reading) dateAbove = reading.dateCell;
    return reading;
  });
}
