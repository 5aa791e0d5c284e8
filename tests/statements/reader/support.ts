import type { StatementOptions } from "@/lib/statements/reader/options";
import { readStatement } from "@/lib/statements/reader/read-statement";
import type { StatementReading } from "@/lib/statements/reader/reading";

export function read(text: string, options: StatementOptions = {}, currency = "USD") {
  return readStatement(Buffer.from(text.replace(/^ +/gm, "")), options, currency);
}

export function linesOf({ rows }: StatementReading) {
  return rows.map(({ date, amount, currency, merchant }) => `${date} ${amount} ${currency} ${merchant}`);
}
