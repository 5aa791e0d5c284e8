import type { SkippedRow } from "../tables/cells";
import type { Question } from "../tables/columns";
import type { StatementOptions } from "./options";

export interface StatementRow {
  /** In OFX, the transaction's place in the file. */
  row: number;
  date: string;
  /** Spending is positive, and money back is negative. */
  amount: string;
  currency: string;
  merchant: string;
  /** The bank's own id. */
  reference?: string;
  /** The last digits of the card or account. */
  card?: string;
}

export type StatementQuestion = Question<
  "columns.date" | "columns.amount" | "columns.merchant" | "dateOrder" | "spendIs" | "decimalMark"
>;

export interface StatementReading {
  /** Empty while there are questions. */
  rows: StatementRow[];
  skipped: SkippedRow[];
  headers: string[];
  /** What was given or worked out. Passing it back gives the same reading. */
  options: StatementOptions;
  questions: StatementQuestion[];
}

/** One option: its value, the question that would give it, or neither where it makes no difference. */
export interface Settled<Value> {
  value?: Value;
  question?: StatementQuestion;
}
