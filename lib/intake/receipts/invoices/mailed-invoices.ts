import { isMail } from "../../mail/is-mail";
import { attachmentsOf, type MailAttachment } from "../../mail/read-mail";
import { seemsInvoice } from "./read-invoice";

/** A mail's attachments, with its e-invoices counted as receipts, also those in a message that it forwards. */
export async function attachmentsWithInvoices(bytes: Uint8Array): Promise<MailAttachment[]> {
  const found: MailAttachment[] = [];
  for (const attachment of await attachmentsOf(bytes)) {
    const inner = isMail(attachment.bytes)
      ? await attachmentsOf(attachment.bytes).catch(() => [])
      : [attachment];
    const invoices = inner
      .filter((file) => seemsInvoice(file.bytes))
      .map((file) => ({ ...file, seemsReceipt: true }));
    found.push(...(invoices.length > 0 ? invoices : [attachment]));
  }
  return found;
}
