import type { Column } from "../tables/columns";
import type { ColumnNames, Marks } from "./options";

/** What each column of a table is for. */
export interface Layout
  extends Partial<
    Record<keyof ColumnNames | "indicator" | "balance" | "reference" | "fee" | "account", Column>
  > {
  /** The amount column, or else the debit or the credit column. */
  charged?: Column;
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
  /** Best first, for the rows where the merchant column says nothing. */
  descriptions: Column[];
  /** Text that is better than nothing, such as a category. */
  lastResorts: Column[];
  /** The account holder's name, where the file gives both parties to each payment. */
  holder?: string;
  /** Who paid, where the file gives both parties. */
  payer?: Column;
  statuses: Column[];
  kinds: Column[];
  /** Every column but the dates, the money and the card. */
  texts: Column[];
  marks: Marks;
  /** The columns that `marks` names. */
  marked: Column[];
  /** A column of account numbers, which a card's statement does not have, nor one from the US. */
  ibans?: Column;
}
