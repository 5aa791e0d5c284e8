import { MAX_RECEIPT_BYTES } from "../limits";
import { memoryOf, type Pdfium } from "./pdfium";

const MAX_ATTACHMENTS = 100;
const MAX_XML_FILES = 5;
const MAX_NAME_BYTES = 1024;
const STANDARD_NAME = /^(factur-x|zugferd-invoice|xrechnung)\.xml$/i;

function nameOf(pdfium: Pdfium, attachment: number): string {
  const address = pdfium.pdfium.wasmExports.malloc(MAX_NAME_BYTES);
  const length = pdfium.FPDFAttachment_GetName(attachment, address, MAX_NAME_BYTES);
  const name =
    length > MAX_NAME_BYTES
      ? ""
      : Buffer.from(memoryOf(pdfium).slice(address, address + length)).toString("utf16le");
  pdfium.pdfium.wasmExports.free(address);
  return name.replaceAll("\0", "");
}

function contentOf(pdfium: Pdfium, attachment: number): Uint8Array | undefined {
  const { malloc, free } = pdfium.pdfium.wasmExports;
  const answer = malloc(4);
  // With no buffer, PDFium only tells the length.
  const length = pdfium.FPDFAttachment_GetFile(attachment, 0, 0, answer)
    ? pdfium.pdfium.getValue(answer, "i32")
    : 0;
  const address = length > 0 && length <= MAX_RECEIPT_BYTES ? malloc(length) : 0;
  const isRead = address && pdfium.FPDFAttachment_GetFile(attachment, address, length, answer);
  const content = isRead ? memoryOf(pdfium).slice(address, address + length) : undefined;
  free(address);
  free(answer);
  return content;
}

/** The XML files inside a PDF. The one with a standard's name comes first, since the rest may be its suppliers' bills. */
export function* readAttachedXml(pdfium: Pdfium, document: number): Generator<Uint8Array> {
  const files = [...Array(Math.min(pdfium.FPDFDoc_GetAttachmentCount(document), MAX_ATTACHMENTS)).keys()]
    .map((index) => pdfium.FPDFDoc_GetAttachment(document, index))
    .map((attachment) => ({ attachment, name: nameOf(pdfium, attachment) }))
    .filter(({ name }) => /\.xml$/i.test(name));
  const standard = files.filter(({ name }) => STANDARD_NAME.test(name));
  for (const { attachment } of (standard.length > 0 ? standard : files).slice(0, MAX_XML_FILES)) {
    const content = contentOf(pdfium, attachment);
    if (content) yield content;
  }
}
