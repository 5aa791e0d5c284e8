import { t } from "@/lib/language";
import { currencyOf } from "@/lib/money/currencies";
import { quote } from "../tables/cells";
import { currencyOfEntry } from "./finish-rows";
import type { Layout } from "./layout";
import type { AmountUnit } from "./options";
import { CLEAR_MAJORITY, thousandthsOf, type WrittenAmount } from "./read-amount";
import type { Entry, SkippedEntry } from "./read-entry";
import type { Settled } from "./reading";
import { balanceMoves } from "./running-balance";
import { MINOR_UNITS } from "./vocabulary";

/** In these, a statement with no cents on any row is unusual. In forints or rupees it is not. */
const PRICED_IN_CENTS = "USD EUR GBP CAD AUD NZD CHF SGD BRL PLN";

function isWhole({ cell }: WrittenAmount): boolean {
  return /^[-+]?\d+$/.test(String(cell).trim());
}

/** Cents run to hundreds on most rows and to thousands on some, and people's own whole amounts are round. */
function lookLikeCents(sizes: number[], currency: string, { currency: column }: Layout): boolean {
  const areLarge =
    sizes.some((size) => size >= 1000) &&
    sizes.filter((size) => size >= 100).length >= sizes.length * CLEAR_MAJORITY;
  const areUneven = sizes.length > 1 && sizes.some((size) => size % (size < 1000 ? 10 : 100) !== 0);
  const isFromProgram = /^[a-z]{3}$/.test(String(column?.sample[0]));
  return areLarge && (isFromProgram || (areUneven && PRICED_IN_CENTS.includes(currency)));
}

/** Whether 1250 means 12.50, as payment processors write it. A layout that `wasMinor` is in doubt whatever its sizes. */
export function settleAmountUnit(
  entries: Entry[],
  layout: Layout,
  expected: string,
  wasMinor: boolean,
): Settled<AmountUnit> {
  if (!entries.every(({ amount }) => isWhole(amount))) return {};
  if ([layout.charged, layout.balance].some((column) => MINOR_UNITS.test(column?.words ?? "")))
    return { value: "minor" };
  const codeOf = (entry: Entry): string => currencyOfEntry(entry, expected) ?? expected;
  const priced = entries.filter((entry) => currencyOf(codeOf(entry)).digits > 0);
  const sizes = priced.map(({ amount }) => Math.abs(Number(amount.cell)));
  if (priced.some(({ balance }) => balance && !isWhole(balance))) {
    const balances = priced.map(({ balance }) => (balance ? thousandthsOf(balance) : Number.NaN));
    const fits = (thousandths: number): unknown =>
      balanceMoves(
        balances,
        sizes.map((size) => size * thousandths),
      );
    if (fits(1000)) return { value: "major" };
    if (fits(10)) return { value: "minor" };
  }

  const [example] = priced;
  if (!example) return {};
  if (!wasMinor && !lookLikeCents(sizes, codeOf(example), layout)) return { value: "major" };
  const { row, amount } = example;
  return {
    question: t("No amount has decimals. Is {cell} on row {row} a whole amount, or is it in cents?", {
      cell: quote(amount.cell),
      row,
    }),
  };
}

/** Moves the decimal point in the amounts and fees, and in the balances unless they have their own. */
export function convertMinorUnits(readings: (Entry | SkippedEntry)[], expected: string): void {
  const withBalances = readings.every(({ balance }) => !balance || isWhole(balance));
  for (const reading of readings) {
    const entry = "amount" in reading ? reading : undefined;
    const { digits } = currencyOf((entry && currencyOfEntry(entry, expected)) ?? expected);
    for (const written of [entry?.amount, entry?.fee, withBalances && reading.balance]) {
      if (!written || !isWhole(written)) continue;
      const size = (Number(written.size["."]) / 10 ** digits).toFixed(digits);
      written.size = { ".": size, ",": size };
    }
  }
}
