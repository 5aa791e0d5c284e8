import { MAX_PREVIEW_PAGES } from "../limits";
import type { ReceiptFile, Size } from "./receipt-file";
import { fromPixels } from "./to-picture";

const USUAL_LONG_SIDE = 1600;
// A long till roll keeps its width, or its print would be too small to read.
const LEAST_SHORT_SIDE = 700;
const MOST_LONG_SIDE = 8000;

function previewScale({ width, height }: Size): number {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return Math.min(Math.max(USUAL_LONG_SIDE / long, LEAST_SHORT_SIDE / short), MOST_LONG_SIDE / long);
}

/** Made from bare pixels, so no location or other metadata can survive. */
export async function makePreviews(file: ReceiptFile): Promise<Uint8Array[]> {
  const previews: Uint8Array[] = [];
  for (let pageIndex = 0; pageIndex < Math.min(file.pageCount, MAX_PREVIEW_PAGES); pageIndex++) {
    const picture = await file.render(pageIndex, previewScale);
    previews.push(await fromPixels(picture).webp({ quality: 80, effort: 2 }).toBuffer());
  }
  return previews;
}
