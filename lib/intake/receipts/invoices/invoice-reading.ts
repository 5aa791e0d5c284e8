import { formatDate, formatDecimal } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { ReceiptFile } from "../files/receipt-file";
import { MAX_PREVIEW_PAGES } from "../limits";
import type { Mark, ReceiptReading } from "../protocol";
import { type InvoiceFields, invoiceFields } from "./invoice-fields";
import { previewMarks } from "./lay-out-invoice";
import { readInvoice, seemsInvoice } from "./read-invoice";

const LOCALES = ["de-DE", "fr-FR", "en-GB", "en-US"];

function amountSpellings(amount: string | null): string[] {
  const plain = amount?.replace("-", "");
  if (!plain || Number(plain) === 0) return [];
  return [
    plain,
    plain.replace(".", ","),
    ...LOCALES.map((locale) => formatDecimal(plain, locale).replace(/\s/g, " ")),
  ];
}

function dateSpellings(date: string | null): string[] {
  if (!date) return [];
  const styles = [
    { day: "2-digit", month: "2-digit", year: "numeric" },
    { dateStyle: "long" },
    { dateStyle: "short" },
  ] as const;
  return [
    date,
    ...LOCALES.flatMap((locale) =>
      styles.map((style) => formatDate(new Date(date), locale, { ...style, timeZone: "UTC" })),
    ),
  ];
}

/** Where the PDF's pages print what its data says. Sums stand last, and the heading first. */
function marksOnPages(file: ReceiptFile, { total, tax, date, merchant }: InvoiceFields): Mark[] {
  const sought: [Mark["field"], string[], 0 | -1][] = [
    ["merchant", merchant ? [merchant] : [], 0],
    ["date", dateSpellings(date), 0],
    ["total", amountSpellings(total), -1],
    ["tax", amountSpellings(tax), -1],
  ];
  const pages = [...Array(Math.min(file.pageCount, MAX_PREVIEW_PAGES)).keys()];
  return sought.flatMap(
    ([field, spellings, which]) =>
      pages
        .flatMap((index) =>
          (file.findText?.(index, spellings) ?? []).map((area) => ({ field, page: index + 1, ...area })),
        )
        .sort((one, other) => one.page - other.page || one.top - other.top)
        .at(which) ?? [],
  );
}

export function readXmlInvoice(bytes: Uint8Array): ReceiptReading {
  const fields = invoiceFields(readInvoice(bytes));
  return { ...fields, marks: previewMarks(fields) };
}

/** From the XML inside a ZUGFeRD or Factur-X file. If that is absent or damaged, the pages can still be read. */
export function readEmbeddedInvoice(file: ReceiptFile): ReceiptReading | undefined {
  for (const bytes of file.attachedXml?.() ?? []) {
    try {
      const fields = seemsInvoice(bytes) ? invoiceFields(readInvoice(bytes)) : undefined;
      if (fields?.total) return { ...fields, marks: marksOnPages(file, fields) };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
  return undefined;
}
