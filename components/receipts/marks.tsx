import clsx from "clsx";
import type { ReactNode } from "react";
import type { Mark } from "@/lib/expenses/model/receipt-schema";
import { type Phrase, phrase, say } from "@/lib/language";

const FIELD_NAMES: Record<Mark["field"], Phrase> = {
  merchant: phrase("Merchant"),
  date: phrase("Date"),
  total: phrase("Total"),
  currency: phrase("Currency"),
  tax: phrase("Tax"),
};

export function previewAddress(id: string, page: number): string {
  return `/api/v1/receipts/${id}/preview?page=${page}`;
}

const percent = (share: number): string => `${share * 100}%`;

/** Highlights what was read, over a picture that fills the positioned element around both. */
export function Marks({ marks, named }: { marks: Mark[]; named?: boolean }): ReactNode {
  // A currency's sign usually stands beside the total, where two names would cover each other.
  const isCrowded = ({ field, top, height }: Mark): boolean =>
    field === "currency" &&
    marks.some((other) => other.field !== field && Math.abs(other.top - top) < height / 2);
  return marks.map(({ field, page, left, top, width, height }) => (
    <span
      key={`${field} ${left} ${top}`}
      data-mark={field}
      aria-hidden
      // A receipt is white in a dark theme too, so these colours are fixed.
      className="pointer-events-none absolute rounded-xs bg-[#ffd60a33] outline-2 outline-[#d97706] outline-offset-2"
      style={{ left: percent(left), top: percent(top), width: percent(width), height: percent(height) }}
    >
      {named && !isCrowded({ field, page, left, top, width, height }) && (
        <span
          className={clsx(
            "absolute whitespace-nowrap rounded bg-[#92400e] px-1 text-[#fff] text-[11px] leading-4",
            left + width < 0.8
              ? "top-1/2 left-full ml-1.5 -translate-y-1/2"
              : left > 0.2
                ? "top-1/2 right-full mr-1.5 -translate-y-1/2"
                : "right-0 bottom-full mb-1",
          )}
        >
          {say(FIELD_NAMES[field])}
        </span>
      )}
    </span>
  ));
}
