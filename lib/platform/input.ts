import { z } from "zod";
import { type Currency, parseDecimal } from "@/lib/money/amount";
import { type FieldErrors, invalidField, Problem } from "./problem";

const MAX_REPORTED_ERRORS = 100;

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const errors: FieldErrors = {};
  for (const { path, message } of result.error.issues.slice(0, MAX_REPORTED_ERRORS)) {
    errors[path.join(".")] ??= message;
  }
  throw new Problem("invalid", Object.values(errors)[0] ?? "The input is invalid.", errors);
}

/** Text that PostgreSQL can store, which rules out NUL and half of a surrogate pair. */
export function text(maxLength: number, whenMissing?: string): z.ZodString {
  const schema = z
    .string(whenMissing)
    .trim()
    .max(maxLength, `Use at most ${maxLength.toLocaleString("en")} characters.`)
    .refine(
      (value) => !value.includes("\0") && value.isWellFormed(),
      "This holds a character that is not text.",
    );
  return whenMissing ? schema.min(1, whenMissing) : schema;
}

export const address = z
  .string("Enter an e-mail address.")
  .trim()
  .toLowerCase()
  .max(254)
  .check(z.email("Enter an e-mail address, such as ada@example.com."));

export const calendarDate = z.iso
  .date("Enter a real date, as YYYY-MM-DD.")
  .refine((date) => date >= "1990" && date < "2200", "Enter a date between the years 1990 and 2199.");

export const decimal = z
  .string('Give the amount as a decimal string, such as "1500.00".')
  .max(40, "The amount is too large.")
  .meta({ examples: ["1500.00"] });

export const moneySchema = z.object({ amount: z.string(), currency: z.string() }).meta({ id: "Money" });

/** Minor units from a decimal string, or a refusal at `path`. */
export function readAmount(path: string, amount: string, currency: Currency): number {
  const reading = parseDecimal(amount, currency);
  if ("error" in reading) throw invalidField(path, reading.error);
  return reading.minor;
}

export function isUuid(value: unknown): value is string {
  return z.regexes.guid.test(String(value));
}
