import { CreditCard } from "lucide-react";
import type { ReactNode } from "react";
import type { ReceiptView } from "@/lib/expenses/model/receipt-schema";
import type { UnfiledItem } from "@/lib/expenses/unfiled/schema";
import { t } from "@/lib/language";
import { toMinor } from "@/lib/money/amount";
import { currencySourceWords } from "../receipts/currency-source";
import { ReadAmount } from "../receipts/read-amount";
import { ReceiptPicture } from "../receipts/receipt-picture";
import { Badge } from "../ui/badge";
import { rich } from "../ui/rich";
import { type Selection, Tick } from "../ui/selection";
import { Amount, Day } from "../ui/values";

function factsOfReceipt({ reading, likelyCurrency }: ReceiptView): (string | false | null)[] {
  if (reading.status === "pending") return [t("Reading the receipt…")];
  return [
    reading.total?.startsWith("-") ? t("Refund") : t("Receipt"),
    likelyCurrency
      ? currencySourceWords(likelyCurrency.code, likelyCurrency.source)
      : reading.total && !reading.currency && t("Currency not known"),
  ];
}

function factsOf({ cardLine, receipt }: UnfiledItem): (string | false | null | undefined)[] {
  if (!cardLine) return receipt ? factsOfReceipt(receipt) : [];
  const card = cardLine.paidBy === "company" ? t("Company card") : t("Own card");
  return [
    cardLine.card ? `${card} ••\u00a0${cardLine.card}` : card,
    cardLine.holderName && t("{name}, who has left", { name: cardLine.holderName }),
    toMinor(cardLine) < 0 ? t("Refund") : !receipt && t("No receipt"),
  ];
}

export function UnfiledRow({
  item,
  selection,
}: {
  item: UnfiledItem;
  selection: Selection<UnfiledItem>;
}): ReactNode {
  const { cardLine, receipt, date, draftId } = item;
  const merchant = cardLine?.merchant ?? receipt?.reading.merchant ?? receipt?.fileName ?? "";
  const read = receipt?.reading;
  const differs =
    cardLine &&
    read?.total &&
    (Number(read.total) !== Number(cardLine.amount) ||
      (read.currency ?? cardLine.currency) !== cardLine.currency);
  return (
    <li className="flex items-center gap-3 pr-3">
      <Tick selection={selection} item={item} label={merchant}>
        <span className="min-w-0 flex-1">
          <span className="flex justify-between gap-2 font-medium">
            <span className="truncate">{merchant}</span>
            {cardLine ? <Amount money={cardLine} /> : read && <ReadAmount reading={read} />}
          </span>
          <span className="block text-[13px] text-soft">
            <Day date={date} /> · {factsOf(item).filter(Boolean).join(" · ")}
            {differs && <> · {rich("Receipt says {amount}", { amount: <ReadAmount reading={read} /> })}</>}{" "}
            {draftId && <Badge tone="accent">{t("In a draft")}</Badge>}
          </span>
        </span>
      </Tick>
      {receipt ? (
        <ReceiptPicture
          id={receipt.id}
          label={t("Receipt for {merchant}", { merchant })}
          className="size-10"
        />
      ) : (
        <span className="grid size-10 shrink-0 place-items-center rounded-lg bg-raised text-soft">
          <CreditCard className="size-4" />
        </span>
      )}
    </li>
  );
}
