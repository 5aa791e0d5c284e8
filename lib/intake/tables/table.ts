export interface TableColumn {
  header: string;
  /** An `amount` column is in one currency throughout. */
  kind: "text" | "amount" | "any_currency" | "date" | "number";
}

/** Amounts and numbers are decimal strings, and dates are YYYY-MM-DD. Anything else is written as text. */
export type TableRow = (string | null)[];

export function isNumberCell({ kind }: TableColumn, value: string): boolean {
  return kind !== "text" && kind !== "date" && /^-?\d+(\.\d+)?$/.test(value);
}
