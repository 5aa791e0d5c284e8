import type { ReceiptFile, Size } from "../files/receipt-file";
import type { LineReading } from "./read-line";
import { isWithin, type Place, type Script, type TextBox } from "./text-box";

export interface PageText {
  /** The first page is 1. */
  page: number;
  boxes: TextBox[];
  /** OCR can look again, and change the boxes. A PDF's own text has no need of it. */
  ocr?: {
    /** Reads the lines that were left for later. */
    readRest(): Promise<void>;
    readAgain(region: Place): Promise<void>;
    readIn(script: Script, box: TextBox): Promise<LineReading>;
  };
}

const MAX_TEXT_PAGES = 20;
const MAX_SCANNED_PAGES = 3;
const OCR_PIXELS = 4_000_000;
const OCR_LONG_SIDE = 10_000;

function ocrScale({ width, height }: Size): number {
  return Math.min(Math.sqrt(OCR_PIXELS / (width * height)), OCR_LONG_SIDE / Math.max(width, height));
}

/** The first pages and the last: the heading is at the front, and the total at one end or the other. */
function choosePages(pageCount: number, most: number): number[] {
  return [...Array(Math.min(pageCount, most) - 1).keys(), pageCount - 1];
}

/** False for a scanner's stamp on a photo, and for fonts whose characters map to nothing. */
function isUsableText(boxes: TextBox[]): boolean {
  const text = boxes.map((box) => box.text).join(" ");
  const legible = text.match(/[\p{L}\p{N}\p{P} ]/gu)?.length ?? 0;
  return boxes.length >= 4 && /\d\d/.test(text) && legible > 0.8 * text.length;
}

export async function readPages(file: ReceiptFile): Promise<PageText[]> {
  const embedded = choosePages(file.pageCount, MAX_TEXT_PAGES).map((index) => ({
    page: index + 1,
    boxes: file.embeddedText?.(index) ?? [],
  }));
  // An email's pages are made from its text, however little it has.
  const isMail = file.mediaType === "message/rfc822";
  if (isMail || embedded.some(({ boxes }) => isUsableText(boxes))) return embedded;

  const { recognizeText } = await import("./recognize-text");
  const pages: PageText[] = [];
  for (const index of choosePages(file.pageCount, MAX_SCANNED_PAGES)) {
    const { boxes, readRest, readClosely, readIn } = await recognizeText(await file.render(index, ocrScale));
    const text: PageText = { page: index + 1, boxes };
    text.ocr = {
      readIn,
      async readRest() {
        text.boxes = await readRest();
      },
      async readAgain(region) {
        const again = await readClosely(region);
        // The heading stays in front, where its lines are looked for.
        const at = text.boxes.findIndex((box) => isWithin(region, box));
        text.boxes = text.boxes.filter((box) => !isWithin(region, box)).toSpliced(at, 0, ...again);
      },
    };
    pages.push(text);
  }
  return pages;
}
