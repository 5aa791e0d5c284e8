import { type Pdfium, withWideText } from "./pdfium";
import type { Area } from "./receipt-file";

// From PDFium's fpdf_text.h.
const FPDF_MATCHWHOLEWORD = 2;
const MOST_FINDS = 50;
/** PDFium places a point in whole pixels, of a picture of any size. */
const GRID = 10_000;

/** Every place on a page where one of these texts stands by itself. */
export function findPdfText(pdfium: Pdfium, page: number, texts: string[]): Area[] {
  const textPage = pdfium.FPDFText_LoadPage(page);
  const answers = pdfium.pdfium.wasmExports.malloc(32);

  function onPicture(x: number, y: number): [number, number] {
    pdfium.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, y, answers, answers + 4);
    const share = (address: number): number =>
      Math.min(1, Math.max(0, pdfium.pdfium.getValue(address, "i32") / GRID));
    return [share(answers), share(answers + 4)];
  }

  function areaOf(start: number, length: number): Area {
    const corners = [...Array(pdfium.FPDFText_CountRects(textPage, start, length)).keys()].flatMap(
      (index) => {
        pdfium.FPDFText_GetRect(textPage, index, answers, answers + 8, answers + 16, answers + 24);
        const [left, top, right, bottom] = [0, 8, 16, 24].map((offset) =>
          pdfium.pdfium.getValue(answers + offset, "double"),
        );
        return [onPicture(left, top), onPicture(right, bottom)];
      },
    );
    const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
  }

  /** PDFium finds "2,80" as a whole word in "1.002,80" too. */
  const endsLongerNumber = (start: number): boolean =>
    /\d[.,]?$/.test(
      String.fromCharCode(...[2, 1].map((back) => pdfium.FPDFText_GetUnicode(textPage, start - back))),
    );

  const areas: Area[] = [];
  for (const text of new Set(texts)) {
    const search = withWideText(pdfium, text, (sought) =>
      pdfium.FPDFText_FindStart(textPage, sought, FPDF_MATCHWHOLEWORD, 0),
    );
    for (let count = 0; count < MOST_FINDS && pdfium.FPDFText_FindNext(search); count++) {
      const start = pdfium.FPDFText_GetSchResultIndex(search);
      if (!endsLongerNumber(start)) areas.push(areaOf(start, pdfium.FPDFText_GetSchCount(search)));
    }
    pdfium.FPDFText_FindClose(search);
  }
  pdfium.pdfium.wasmExports.free(answers);
  pdfium.FPDFText_ClosePage(textPage);
  return areas.filter(({ width, height }) => width > 0 && height > 0);
}
