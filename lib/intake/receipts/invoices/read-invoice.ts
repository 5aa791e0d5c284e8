import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { Invoice } from "./invoice";
import { readCii } from "./read-cii";
import { readUbl } from "./read-ubl";
import { readEarlierVietnamese, readVietnamese } from "./read-vietnamese";
import { decodeXml, parseXml, type XmlElement } from "./xml";

/** By the name of the element that holds the invoice. */
const READERS = new Map([
  ["CrossIndustryInvoice", readCii],
  ["CrossIndustryDocument", readCii],
  ["Invoice", readUbl],
  ["CreditNote", readUbl],
  ["DLHDon", readVietnamese],
  ["invoiceData", readEarlierVietnamese],
]);

const INVOICE_TAG = new RegExp(`<([^\\s<>:]{1,100}:)?(${[...READERS.keys()].join("|")})[\\s>]`);
const OPENING_BYTES = 64 * 1024;

/** Whether a file begins as an e-invoice does. It may yet prove damaged. */
export function seemsInvoice(bytes: Uint8Array): boolean {
  const opening = Buffer.from(bytes.subarray(0, OPENING_BYTES)).toString("latin1").replaceAll("\0", "");
  return /^[\s\xef\xbb\xbf\xfe\xff]*</.test(opening) && INVOICE_TAG.test(opening);
}

export function notAnInvoice(): Problem {
  return new Problem(
    "invalid",
    t(
      "This kind of XML file is not supported. Use an XRechnung, Peppol, ZUGFeRD, Factur-X or Vietnamese e-invoice.",
    ),
  );
}

/** Peppol and Vietnam's tax office each put an envelope around the invoice. */
function invoicesIn(element: XmlElement): Invoice[] {
  const invoice = READERS.get(element.name)?.(element);
  return invoice && (invoice.gross ?? invoice.due ?? invoice.seller.name)
    ? [invoice]
    : element.children.flatMap(invoicesIn);
}

/** Throws a `Problem` that names what is wrong. */
export function readInvoice(bytes: Uint8Array): Invoice {
  const [invoice, ...others] = invoicesIn(parseXml(decodeXml(bytes)));
  if (!invoice) throw notAnInvoice();
  if (others.length > 0)
    throw new Problem(
      "invalid",
      t("This file holds {count} invoices. Use one file for each.", { count: others.length + 1 }),
    );
  return invoice;
}
