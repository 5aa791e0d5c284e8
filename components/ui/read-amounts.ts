import { type Currency, toDecimal } from "@/lib/money/amount";
import { readTypedAmount } from "@/lib/money/read-typed-amount";
import { type FieldErrors, Problem } from "@/lib/platform/problem";

export type ReadAmount = (path: string, typed: string | undefined) => string;

/** Builds a command's input, turning typed amounts into decimal strings. Throws with an error at each bad one. */
export function withAmounts<Input>(
  locale: string,
  currency: Currency,
  build: (read: ReadAmount) => Input,
): Input {
  const errors: FieldErrors = {};
  const input = build((path, typed = "") => {
    const reading = readTypedAmount(typed, locale, currency);
    if ("minor" in reading) return toDecimal(reading.minor, currency);
    errors[path] = reading.error;
    return "";
  });
  const [first] = Object.values(errors);
  if (first) throw new Problem("invalid", first, errors);
  return input;
}
