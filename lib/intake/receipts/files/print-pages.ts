import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import anyAscii from "any-ascii";
import { renderPage } from "./open-pdf";
import { loadPdfium, memoryOf, type Pdfium, withWideText } from "./pdfium";
import type { ReceiptFile, Size } from "./receipt-file";

export interface Style {
  size: number;
  bold?: boolean;
  soft?: boolean;
}

/** One line, by the left end of its baseline, in points from the page's top left. */
export interface PrintedText extends Style {
  text: string;
  x: number;
  y: number;
}

export type TextWidth = (text: string, style: Style) => number;

// From PDFium's fpdf_edit.h.
const FPDF_FONT_TRUETYPE = 2;

/** The font lacks other scripts, or they need shaping, so they are spelled in plain letters. */
function printable(text: string): string {
  return text.replace(/[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}\p{sc=Inherited}]+/gu, anyAscii);
}

async function loadFont(pdfium: Pdfium, document: number, name: string): Promise<number> {
  const bytes = await readFile(createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`));
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  memoryOf(pdfium).set(bytes, address);
  const font = pdfium.FPDFText_LoadFont(document, address, bytes.length, FPDF_FONT_TRUETYPE, true);
  pdfium.pdfium.wasmExports.free(address);
  return font;
}

/** Pages of text in a font of our own, since a server may have none installed. */
export async function printPages(
  size: Size,
  layOut: (widthOf: TextWidth) => PrintedText[][],
): Promise<Omit<ReceiptFile, "mediaType">> {
  const pdfium = await loadPdfium();
  const document = pdfium.FPDF_CreateNewDocument();
  const plain = await loadFont(pdfium, document, "DejaVuSans");
  const bold = await loadFont(pdfium, document, "DejaVuSans-Bold");
  const fontOf = (style: Style): number => (style.bold ? bold : plain);

  const answer = pdfium.pdfium.wasmExports.malloc(4);
  const widths = new Map<string, number>();
  function letterWidth(letter: string, font: number): number {
    const key = `${font} ${letter}`;
    if (!widths.has(key)) {
      pdfium.FPDFFont_GetGlyphWidth(font, letter.codePointAt(0) ?? 0, 1, answer);
      widths.set(key, pdfium.pdfium.getValue(answer, "float"));
    }
    return widths.get(key) ?? 0;
  }
  const pages = layOut(
    (text, style) =>
      style.size * [...printable(text)].reduce((sum, letter) => sum + letterWidth(letter, fontOf(style)), 0),
  );
  pdfium.pdfium.wasmExports.free(answer);

  function print(page: number, line: PrintedText): void {
    const object = pdfium.FPDFPageObj_CreateTextObj(document, fontOf(line), line.size);
    withWideText(pdfium, printable(line.text), (text) => pdfium.FPDFText_SetText(object, text));
    const grey = line.soft ? 90 : 20;
    pdfium.FPDFPageObj_SetFillColor(object, grey, grey, grey, 255);
    pdfium.FPDFPageObj_Transform(object, 1, 0, 0, 1, line.x, size.height - line.y);
    pdfium.FPDFPage_InsertObject(page, object);
  }

  return {
    pageCount: pages.length,
    render(pageIndex, chooseScale) {
      const page = pdfium.FPDFPage_New(document, 0, size.width, size.height);
      try {
        for (const line of pages[pageIndex] ?? []) if (printable(line.text)) print(page, line);
        return renderPage(pdfium, page, chooseScale);
      } finally {
        pdfium.FPDF_ClosePage(page);
      }
    },
    close() {
      for (const font of [plain, bold]) pdfium.FPDFFont_Close(font);
      pdfium.FPDF_CloseDocument(document);
    },
  };
}
