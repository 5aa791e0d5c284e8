export interface TableColumn {
  header: string;
  kind: "text" | "amount" | "date" | "number";
}

/** Amounts and numbers are decimal strings, and dates are YYYY-MM-DD. Anything else is written as text. */
export type TableRow = (string | null)[];

export function isNumberCell({ kind }: TableColumn, value: string): boolean {
  return (kind === "amount" || kind === "number") && /^-?\d+(\.\d+)?$/.test(value);
}
