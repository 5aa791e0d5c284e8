import type { LikelyCurrency } from "@/lib/expenses/model/receipt-schema";
import { t } from "@/lib/language";

/** Where a currency came from that the receipt does not show. */
export function currencySourceWords(code: string, source: LikelyCurrency["source"]): string {
  if (source === "card") return t("{code}, as on its card transaction", { code });
  return source === "same_day"
    ? t("{code}, as on your other receipts that day", { code })
    : t("{code}, as on your earlier expenses there", { code });
}
