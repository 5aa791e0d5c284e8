import type { ReceiptFile, Size } from "../files/receipt-file";
import { groupRows, type Row, type TextBox } from "./group-rows";

const MAX_TEXT_PAGES = 20;
const MAX_SCANNED_PAGES = 3;
const OCR_PIXELS = 5_000_000;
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

export async function readRows(file: ReceiptFile): Promise<Row[]> {
  const pages = choosePages(file.pageCount, MAX_TEXT_PAGES).map((index) => file.embeddedText?.(index) ?? []);
  if (pages.some(isUsableText)) return pages.flatMap(groupRows);

  const { recognizeText } = await import("./recognize-text");
  const rows: Row[] = [];
  for (const index of choosePages(file.pageCount, MAX_SCANNED_PAGES)) {
    rows.push(...groupRows(await recognizeText(await file.render(index, ocrScale))));
  }
  return rows;
}
