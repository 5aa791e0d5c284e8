import clsx from "clsx";
import { CloudOff, LoaderCircle, Paperclip, Sparkles, Split, Trash2, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { currentLocale, t } from "@/lib/language";
import { currencyOf } from "@/lib/money/currencies";
import { readTypedAmount } from "@/lib/money/read-typed-amount";
import { ReadValues } from "../../receipts/read-values";
import { ReceiptPicture } from "../../receipts/receipt-picture";
import { RECEIPT_TYPES } from "../../receipts/upload-receipt";
import { Button, IconButton } from "../../ui/button";
import { Checkbox } from "../../ui/field";
import { FileButton } from "../../ui/file-button";
import { FieldError, useHasErrorUnder } from "../../ui/form";
import { Meter } from "../../ui/meter";
import { isNegative, withoutMinus } from "../../ui/read-amounts";
import { asRefund } from "./draft-line";
import { type Intake, isBeingRead, isUploading } from "./draft-uploads";
import { FoldedLine } from "./folded-line";
import { LineFields, type LineFieldsProps } from "./line-fields";
import { useSuggestedCategory } from "./use-suggested-category";

interface LineCardProps extends LineFieldsProps {
  /** It is shown as one row, unless it has an error. */
  folded: boolean;
  intakes: Intake[];
  /** The person has opened it from its row. */
  onOpen(): void;
  /** The person is working in it, or must, so it stays open. */
  onKeepOpen(): void;
  /** Absent while it must stay open. */
  onFold?(): void;
  onFiles(files: File[]): void;
  onSplit(whole: number): void;
  /** Absent for the only line. */
  onRemove?(): void;
}

function Progress({ intake: { stage, name, sent } }: { intake: Intake }): ReactNode {
  if (stage === "sending") {
    return (
      <div className="grid gap-1">
        <span className="truncate">{t("Uploading {name}", { name })}</span> <Meter used={sent} of={1} />
      </div>
    );
  }
  const Icon = stage === "reading" ? LoaderCircle : stage === "waiting" ? CloudOff : Sparkles;
  const words = {
    waiting: t("{name} is kept in this browser, and uploads as soon as the server answers.", { name }),
    reading: t("Reading the receipt. You can type meanwhile."),
    read: t("Read from the receipt. Check the amount, date and merchant."),

    unread: t("Nothing could be read from this receipt. Please type it in."),
  };
  return (
    <p className="flex gap-1.5">
      <Icon className={`mt-0.5 size-3.5 shrink-0 text-accent ${stage === "reading" ? "animate-spin" : ""}`} />{" "}
      {words[stage]}
    </p>
  );
}

export function LineCard(props: LineCardProps): ReactNode {
  const { line, index, value, folded, intakes, onOpen, onKeepOpen, onChange, onFiles, onSplit, onRemove } =
    props;
  const { onFold } = props;

  // Opening or folding takes away the control that had the focus, so what replaces it gets it.
  const takesFocus = useRef(false);
  const takeFocus = (element: HTMLElement | null): void => {
    if (!element || !takesFocus.current) return;
    takesFocus.current = false;
    element.focus();
  };
  const withFocus = (toggle: () => void) => (): void => {
    takesFocus.current = true;

    toggle();
  };
  const hasError = useHasErrorUnder(`lines.${index}`);
  useSuggestedCategory(line, (category) => onChange({ category }));
  const name = t("expense {number}", { number: index + 1 });
  const latest = intakes.find(isUploading) ?? intakes.at(-1);
  if (folded && !hasError)
    return (
      <FoldedLine line={line} value={value} intake={latest} ref={takeFocus} onOpen={withFocus(onOpen)} />
    );
  const whole = line.currency
    ? readTypedAmount(withoutMinus(line.amount), currentLocale(), currencyOf(line.currency))
    : null;
  const [receiptId] = line.receiptIds;

  return (
    <fieldset
      aria-label={t("Expense {number}", { number: index + 1 })}
      ref={takeFocus}
      tabIndex={-1}
      onFocus={onKeepOpen}
      className="panel grid min-w-0 grid-cols-1 gap-3 p-4 outline-none"
    >
      {receiptId && !line.allowance && <ReadValues id={receiptId} />}
      <LineFields {...props} awaitsReading={intakes.some(isBeingRead)} />
      <div className="-mb-1 flex flex-wrap items-center gap-3 max-sm:contents">
        {/* On a phone, progress below the fields would be out of sight. */}
        <div
          className={clsx(
            "flex flex-1 flex-wrap items-center gap-3",
            latest || line.receiptIds.length > 0 ? "max-sm:-order-1" : "max-sm:absolute",
          )}
        >
          {line.receiptIds.map((id) => (
            <div key={id} className="relative flex">
              <ReceiptPicture id={id} label={t("Receipt of {name}", { name })} className="size-14" />
              <button
                type="button"
                aria-label={t("Remove a receipt from {name}", { name })}
                onClick={() => onChange({ receiptIds: line.receiptIds.filter((other) => other !== id) })}
                className="absolute -top-2 -right-2 grid size-6 place-items-center rounded-full border border-edge bg-surface text-soft"
              >
                <X className="size-3" />
              </button>
            </div>
          ))}
          <div role="status" className="min-w-32 flex-1 text-[13px] text-soft">
            {latest && <Progress intake={latest} />}
          </div>
        </div>
        <div className="-mr-2 ml-auto flex flex-wrap items-center justify-end">
          {!line.allowance && !line.cardLineId && (
            <span className="mr-2">
              <Checkbox
                label={t("Refund")}
                checked={isNegative(line.amount)}
                onChange={(event) => onChange(asRefund(line, event.target.checked))}
              />
            </span>
          )}
          {!line.allowance && whole && "minor" in whole && whole.minor > 0 && (
            <Button variant="quiet" icon={Split} className="px-2!" onClick={() => onSplit(whole.minor)}>
              {t("Split")}
            </Button>
          )}
          <FileButton
            multiple
            variant="quiet"
            icon={Paperclip}
            label={t("Attach")}
            className="px-2!"
            accept={RECEIPT_TYPES}
            onFiles={onFiles}
          />
          {onRemove && <IconButton icon={Trash2} label={t("Remove {name}", { name })} onClick={onRemove} />}
        </div>
        {onFold && !hasError && <Button onClick={withFocus(onFold)}>{t("Done")}</Button>}
        <FieldError name={`lines.${index}.receiptIds`} />
        <FieldError name={`lines.${index}.cardLineId`} />
      </div>
    </fieldset>
  );
}
