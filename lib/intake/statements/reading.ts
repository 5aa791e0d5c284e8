import type { Cell, SkippedRow } from "../tables/cells";
import type { Question } from "../tables/columns";
import type { Answers, StatementOptions } from "./options";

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
  /** The part of the amount that came from a fee column. */
  fee?: string;
}

export type StatementQuestion = Question<
  | "columns.date"
  | "columns.amount"
  | "columns.merchant"
  | "dateOrder"
  | "spendIs"
  | "decimalMark"
  | "amountUnit"
  | "currency"
  | "fees"
  | `marks.${string}`
>;

/** How the rows compare with the balances that the file states. */
export interface BalanceCheck {
  agrees: boolean;
  message: string;
  /** The first rows whose balance does not follow from the one before. */
  rows: number[];
}

/** Who is reading, as far as it changes what is asked. */
export interface ReaderContext {
  /** The reader's own answers for a layout. */
  recall?(layout: string): Promise<Answers | undefined>;
  /** Someone is there to answer, so even a slight doubt is put to them. */
  asksOnDoubt?: boolean;
}

export interface StatementReading {
  /** Empty while there are questions. */
  rows: StatementRow[];
  skipped: SkippedRow[];
  headers: string[];
  /** What was given or worked out. Passing it back gives the same reading. */
  options: StatementOptions;
  questions: StatementQuestion[];
  /** Absent where the file has too few balances to check anything. */
  balanceCheck?: BalanceCheck;
  /** The options that an earlier import's answers settled. */
  remembered: string[];
  /** The currency given to amounts for which the file names none. */
  assumedCurrency?: string;
  /** A table's layout and its cells by row, for the import's own use. */
  source?: { layout: string; overrulesSign: boolean; recalled: Answers; cells: Map<number, Cell[]> };
}

/** One option: its value, the question that would give it, or neither where it makes no difference. */
export interface Settled<Value> {
  value?: Value;
  question?: string;
}
