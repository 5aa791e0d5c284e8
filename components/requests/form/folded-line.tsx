import clsx from "clsx";
import { ChevronDown, LoaderCircle, Paperclip } from "lucide-react";
import type { ReactNode, Ref } from "react";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import { t } from "@/lib/language";
import type { Money } from "@/lib/money/amount";
import { currencySourceWords } from "../../receipts/currency-source";
import { Amount, Day } from "../../ui/values";
import { lacksCurrency } from "./draft-line";
import { type Intake, isBeingRead } from "./draft-uploads";

interface FoldedLineProps {
  line: DraftLine;
  value?: Money;
  intake?: Intake;

  ref: Ref<HTMLButtonElement>;
  onOpen(): void;
}

/** A line as one row, which opens it. */
export function FoldedLine({ line, value, intake, ref, onOpen }: FoldedLineProps): ReactNode {
  const typed = line.allowance ? `${line.quantity} × ${line.allowance}` : `${line.amount} ${line.currency}`;
  const isReading = intake && isBeingRead(intake);
  const facts = [
    line.currencyFrom && currencySourceWords(line.currency, line.currencyFrom),
    line.category,
    line.personal && t("{amount} personal", { amount: line.personal }),
  ];
  return (
    <button
      ref={ref}
      type="button"
      aria-expanded={false}
      onClick={onOpen}
      className="panel -my-1 flex min-h-13 items-center gap-3 px-4 py-1.5 text-left hover:bg-canvas"
    >
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">
          {line.merchant || intake?.name || t("Not filled in")}
        </span>
        <span className={clsx("block text-[13px] text-soft", !line.currencyFrom && "truncate")}>
          {lacksCurrency(line) && !isReading ? (
            <span className="text-warn">{t("Choose the currency")}</span>
          ) : (
            <>
              {line.date && <Day date={line.date} />}
              {facts.map((fact) => (fact ? ` · ${fact}` : "")).join("")}
            </>
          )}
        </span>
      </span>
      {isReading ? (
        <LoaderCircle aria-label={t("Reading")} className="size-3.5 shrink-0 animate-spin text-accent" />
      ) : (
        line.receiptIds.length > 0 && (
          <Paperclip aria-label={t("Has a receipt")} className="size-3.5 shrink-0 text-soft" />
        )
      )}
      <span className="figure text-right">
        {value && <Amount money={value} className="block font-medium" />}
        <span className={value ? "text-[13px] text-soft" : "font-medium"}>{typed}</span>
      </span>
      <ChevronDown className="size-4 shrink-0 text-soft" />
    </button>
  );
}
