import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { MAX_PDF_PAGES } from "../limits";
import { findPdfText } from "./find-pdf-text";
import { loadPdfium, memoryOf, type Pdfium } from "./pdfium";
import { readAttachedXml } from "./read-pdf-attachments";
import { readPdfText } from "./read-pdf-text";
import { type ChooseScale, damaged, type Picture, type ReceiptFile, scaled } from "./receipt-file";
import { fromPixels, toPicture } from "./to-picture";

// From PDFium's fpdfview.h.
const FPDF_ERR_PASSWORD = 4;
const FPDF_ERR_SECURITY = 5;
const FPDF_ANNOT = 0x01;
const FPDF_REVERSE_BYTE_ORDER = 0x10;
const OPAQUE_WHITE = 0xffffffff;

export function renderPage(pdfium: Pdfium, page: number, chooseScale: ChooseScale): Promise<Picture> {
  const points = { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
  if (!(points.width > 0 && points.height > 0)) throw damaged("PDF");
  const { width, height } = scaled(points, chooseScale(points));
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, OPAQUE_WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, FPDF_ANNOT | FPDF_REVERSE_BYTE_ORDER);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    const data = memoryOf(pdfium).slice(start, start + width * height * 4);
    return toPicture(fromPixels({ data, width, height }, 4), { width, height });
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

function findFault(pdfium: Pdfium, document: number): Problem | undefined {
  if (!document) {
    return [FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY].includes(pdfium.FPDF_GetLastError())
      ? new Problem("invalid", t("This PDF is encrypted. Save a copy without the password, and use that."))
      : damaged("PDF");
  }
  const pageCount = pdfium.FPDF_GetPageCount(document);
  if (pageCount < 1) return new Problem("invalid", t("This PDF has no pages."));
  if (pageCount <= MAX_PDF_PAGES) return undefined;
  return new Problem(
    "too_large",
    t("This PDF has {pageCount} pages. The most is {most}.", { pageCount, most: MAX_PDF_PAGES }),
  );
}

export async function openPdf(bytes: Uint8Array): Promise<ReceiptFile> {
  const pdfium = await loadPdfium();
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  memoryOf(pdfium).set(bytes, address);
  const document = pdfium.FPDF_LoadMemDocument(address, bytes.length, "");

  function close(): void {
    if (document) pdfium.FPDF_CloseDocument(document);
    pdfium.pdfium.wasmExports.free(address);
  }

  function withPage<Value>(pageIndex: number, use: (page: number) => Value): Value {
    const page = pdfium.FPDF_LoadPage(document, pageIndex);
    if (!page) throw damaged("PDF");
    try {
      return use(page);
    } finally {
      pdfium.FPDF_ClosePage(page);
    }
  }

  const fault = findFault(pdfium, document);
  if (fault) {
    close();
    throw fault;
  }
  return {
    mediaType: "application/pdf",
    pageCount: pdfium.FPDF_GetPageCount(document),
    render: (pageIndex, chooseScale) => withPage(pageIndex, (page) => renderPage(pdfium, page, chooseScale)),
    embeddedText: (pageIndex) => withPage(pageIndex, (page) => readPdfText(pdfium, page)),
    findText: (pageIndex, texts) => withPage(pageIndex, (page) => findPdfText(pdfium, page, texts)),
    attachedXml: () => readAttachedXml(pdfium, document),
    close,
  };
}
