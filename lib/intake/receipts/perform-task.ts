import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { MailAttachment } from "../mail/read-mail";
import { makePreviews } from "./files/make-previews";
import { openReceipt } from "./files/open-receipt";
import { readEmbeddedInvoice, readXmlInvoice } from "./invoices/invoice-reading";
import { attachmentsWithInvoices } from "./invoices/mailed-invoices";
import { seemsInvoice } from "./invoices/read-invoice";
import type { PreparedReceipt, ReceiptReading, Reply, Task } from "./protocol";
import { readPrint } from "./read-print";

async function perform(task: Task): Promise<PreparedReceipt | ReceiptReading | MailAttachment[]> {
  if (task.kind === "unpack") return attachmentsWithInvoices(task.bytes);
  if (task.kind === "read" && seemsInvoice(task.bytes)) return readXmlInvoice(task.bytes);
  const file = await openReceipt(task.bytes);
  try {
    if (task.kind === "read") return readEmbeddedInvoice(file) ?? (await readPrint(file, task.hints));
    return { mediaType: file.mediaType, pageCount: file.pageCount, previews: await makePreviews(file) };
  } finally {
    file.close?.();
  }
}

export async function performTask(task: Task): Promise<Reply> {
  try {
    return { ok: true, value: await perform(task) };
  } catch (error) {
    if (error instanceof Problem) return { ok: false, failure: error.failure };
    console.error("A receipt could not be processed.", error);
    return { ok: false, failure: { code: "server_error", detail: t("This file could not be processed.") } };
  }
}
