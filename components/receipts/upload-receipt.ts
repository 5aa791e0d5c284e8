import pLimit from "p-limit";
import type { ReceiptView } from "@/lib/expenses/model/receipt-schema";
import { RECEIPT_MEDIA_TYPES } from "@/lib/intake/receipts/limits";
import type { Failure } from "@/lib/platform/problem";
import { upload } from "../data/upload";

// Some systems know HEIC only by its extension.
export const RECEIPT_TYPES = [...RECEIPT_MEDIA_TYPES, ".heic", ".heif", ".eml", "text/xml", ".xml"].join();

// Leaves some of the browser's six connections for everything else.
const inTurn = pLimit(3);

/** The browser's own locale tells how to read a date such as 03/04, where the receipt itself does not. */
export function uploadReceipt(file: File, onProgress?: (share: number) => void): Promise<ReceiptView> {
  const [first] = new Intl.DateTimeFormat(navigator.language).formatToParts();
  return inTurn(() =>
    upload("/receipts", { file, dateOrder: first?.type === "month" ? "mdy" : "dmy" }, onProgress),
  );
}

/** Sending the same file again would fail in the same way. */
export function isFinal({ code }: Failure): boolean {
  return code === "invalid" || code === "too_large" || code === "forbidden";
}
