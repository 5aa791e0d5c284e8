import { parseDecimal } from "@/lib/money/amount";
import { currencyOf, isCurrencyCode } from "@/lib/money/currencies";
import type { LikelyCurrency, Reading } from "../model/receipt-schema";
import { spendKey } from "../model/spend-key";
import { selectCurrenciesByDay, selectCurrenciesBySpendKey } from "./currency-store";

type Read = { id: string } & Pick<Reading, "total" | "date" | "merchant" | "currency">;

/** The size of a total in minor units, unless it cannot be an amount of that currency, as 12.50 cannot be yen. */
export function minorIn(code: string, total: string): number | undefined {
  const read = isCurrencyCode(code) && parseDecimal(total.replace("-", ""), currencyOf(code));
  return read && "minor" in read ? read.minor : undefined;
}

/** By id, for receipts that show no currency: the only one among that day's receipts and the owner's expenses there. */
export async function usualCurrencies(
  ownerId: string,
  receipts: Read[],
): Promise<Map<string, LikelyCurrency>> {
  const found = new Map<string, LikelyCurrency>();
  const blank = receipts
    .filter(({ currency, date, merchant }) => !currency && (date || merchant))
    .map((receipt) => ({ ...receipt, key: spendKey(ownerId, receipt.merchant ?? "") }));
  if (blank.length === 0) return found;
  const byDay = await selectCurrenciesByDay(ownerId, [...new Set(blank.flatMap(({ date }) => date ?? []))]);
  const byMerchant = await selectCurrenciesBySpendKey([...new Set(blank.map(({ key }) => key))]);
  for (const { id, total, date, key } of blank) {
    const thatDay = byDay.get(date ?? "") ?? [];
    const [code, ...others] = new Set([...thatDay, ...(byMerchant.get(key) ?? [])]);
    if (code && others.length === 0 && minorIn(code, total ?? "0") !== undefined)
      found.set(id, { code, source: thatDay.length > 0 ? "same_day" : "merchant" });
  }
  return found;
}
