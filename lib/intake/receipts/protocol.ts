import type { Result } from "@/lib/platform/problem";
import type { MailAttachment } from "../mail/read-mail";
import type { ReceiptMediaType } from "./limits";

export interface PreparedReceipt {
  mediaType: ReceiptMediaType;
  pageCount: number;
  /** Upright WebP images with no metadata, one for each of the first pages. */
  previews: Uint8Array[];
}

export type DateOrder = "dmy" | "mdy";

export interface ReadingHints {
  /** Used only where the receipt does not show its own order. */
  dateOrder?: DateOrder;
  /** YYYY-MM-DD. A later date is not the day of the purchase. */
  today: string;
}

export type TaxRate = {
  /** A percentage as a plain decimal, such as "5.5". */
  rate: string;
  /** The tax at that rate, as a plain decimal with the total's sign. */
  amount: string;
};

/** Where a value was read. The sides are fractions, from 0 to 1, of the page's upright preview. */
export type Mark = {
  field: "total" | "date" | "merchant" | "currency" | "tax";
  /** The first page is 1. */
  page: number;
  left: number;
  top: number;
  width: number;
  height: number;
};

/** A field is null where the reader is unsure. */
export interface ReceiptReading {
  /** A plain decimal, such as "1234.50". It is negative on a refund slip or a credit note. */
  total: string | null;
  /** YYYY-MM-DD. */
  date: string | null;
  merchant: string | null;
  /** An ISO 4217 code. */
  currency: string | null;
  /** All the tax in the total, as a plain decimal with the total's sign. */
  tax: string | null;
  /** Empty unless the rates are printed and account for all the tax. */
  taxRates: TaxRate[];
  marks: Mark[];
}

export type Task =
  | { kind: "prepare" | "unpack"; bytes: Uint8Array; locale: string }
  | { kind: "read"; bytes: Uint8Array; hints: ReadingHints };

export type Reply = Result<PreparedReceipt | ReceiptReading | MailAttachment[]>;
