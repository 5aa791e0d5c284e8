import type { ReactNode } from "react";
import type { ReceiptView } from "@/lib/expenses/model/receipt-schema";
import type { LineView } from "@/lib/expenses/queries/view-schema";
import { t } from "@/lib/language";
import { ReceiptPicture } from "./receipt-picture";

/** A request's receipts at a readable size, where there is room. Each line has its thumbnails in any case. */
export function ReceiptsBeside({
  lines,
  receipts,
}: {
  lines: LineView[];
  receipts: ReceiptView[];
}): ReactNode {
  const merchants = new Map(
    lines.flatMap(({ receiptIds, merchant }) => receiptIds.map((id) => [id, merchant])),
  );
  if (merchants.size === 0) return null;
  return (
    <aside aria-label={t("Receipts")} className="hidden w-[34%] shrink-0 content-start gap-4 @2xl:grid">
      {[...merchants].map(([id, merchant]) => (
        <ReceiptPicture
          key={id}
          id={id}
          label={t("Receipt from {merchant}", { merchant })}
          className="min-h-32 w-full"
          marks={receipts.find((receipt) => receipt.id === id)?.reading.marks}
        />
      ))}
    </aside>
  );
}
