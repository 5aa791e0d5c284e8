import { printPages } from "../files/print-pages";
import type { ReceiptFile } from "../files/receipt-file";
import { layOutInvoice, PAGE } from "./lay-out-invoice";
import { readInvoice } from "./read-invoice";

/** An XML file has no pages of its own, so some are drawn from its data. */
export async function openInvoice(bytes: Uint8Array): Promise<ReceiptFile> {
  const invoice = readInvoice(bytes);
  return {
    ...(await printPages(PAGE, (widthOf) => layOutInvoice(invoice, widthOf))),
    mediaType: "application/xml",
  };
}
