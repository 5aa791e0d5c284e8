import { extractFields } from "./fields/extract-fields";
import { findDoubtfulRegion } from "./fields/find-doubtful-region";
import type { ReceiptFile } from "./files/receipt-file";
import type { Mark, ReadingHints, ReceiptReading } from "./protocol";
import { groupRows, type Row } from "./text/group-rows";
import { type PageText, readPages } from "./text/read-pages";

function rowsOf(pages: PageText[]): Row[] {
  return pages.flatMap(({ boxes, page }) => groupRows(boxes, page));
}

/** Reads what is printed on a receipt. Where OCR leaves the total in doubt, that region is read again. */
export async function readPrint(file: ReceiptFile, hints: ReadingHints): Promise<ReceiptReading> {
  const pages = await readPages(file);
  const first = extractFields(rowsOf(pages), hints);
  const region = findDoubtfulRegion(rowsOf(pages), first.currency);
  const doubtful = pages.find(({ page }) => page === region?.page);
  if (!region || !doubtful?.readAgain) return first;

  doubtful.boxes = await doubtful.readAgain(region.place);
  const second = extractFields(rowsOf(pages), hints);
  const isStillDoubtful = findDoubtfulRegion(rowsOf(pages), second.currency) !== undefined;
  if (second.total === null || (isStillDoubtful && first.total === second.total)) return first;
  if (isStillDoubtful && first.total !== null) {
    // Two readings that disagree, with no sum to judge between them.
    return { ...first, total: null, marks: first.marks.filter(({ field }) => field !== "total") };
  }
  const kept = (["date", "merchant", "currency"] as const).filter((field) => first[field] !== null);
  const isKept = ({ field }: Mark): boolean => kept.some((other) => other === field);
  return {
    ...second,
    ...Object.fromEntries(kept.map((field) => [field, first[field]])),
    marks: [...second.marks.filter((mark) => !isKept(mark)), ...first.marks.filter(isKept)],
  };
}
