import type { StatementOptions } from "@/lib/intake/statements/options";
import { readStatement } from "@/lib/intake/statements/read-statement";
import type { StatementReading } from "@/lib/intake/statements/reading";

export function read(text: string, options: StatementOptions = {}, currency = "USD") {
  return readStatement(Buffer.from(text.replace(/^ +/gm, "")), options, currency);
}

export function linesOf({ rows }: StatementReading) {
  return rows.map(({ date, amount, currency, merchant }) => `${date} ${amount} ${currency} ${merchant}`);
}
