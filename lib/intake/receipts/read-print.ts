import { extractFields, marksOf } from "./fields/extract-fields";
import {
  findDoubtfulRegion,
  findIllegibleDate,
  findUnclearHeading,
  type Region,
} from "./fields/find-doubtful-region";
import { findMerchant, type Merchant } from "./fields/find-merchant";
import { toLine } from "./fields/lines";
import { rereadMerchant } from "./fields/reread-merchant";
import type { ReceiptFile } from "./files/receipt-file";
import type { Mark, ReadingHints, ReceiptReading } from "./protocol";
import { groupRows, type Row } from "./text/group-rows";
import { type PageText, readPages } from "./text/read-pages";

interface Attempt {
  reading: ReceiptReading;
  doubt: Region | undefined;
}

function withoutTotal(reading: ReceiptReading): ReceiptReading {
  const marks = reading.marks.filter(({ field }) => field !== "total" && field !== "tax");
  return { ...reading, total: null, tax: null, taxRates: [], marks };
}

function judge(rows: Row[], hints: ReadingHints): Attempt {
  const reading = extractFields(rows, hints);
  return { reading, doubt: findDoubtfulRegion(rows, reading.currency) };
}

/** Shifting the amounts to other labels is a guess, so it is weighed against leaving them where they lie. */
function attempt(pages: PageText[], hints: ReadingHints): Attempt {
  const shiftedRows = pages.flatMap(({ boxes, page }) => groupRows(boxes, page));
  const plainRows = pages.flatMap(({ boxes, page }) => groupRows(boxes, page, (asFound) => asFound));
  const shifted = judge(shiftedRows, hints);
  const wordsOf = (rows: Row[]): string => rows.map((row) => row.map(({ text }) => text)).join("\n");
  if (wordsOf(shiftedRows) === wordsOf(plainRows)) return shifted;

  const plain = judge(plainRows, hints);
  const [one, other] = [shifted.reading, plain.reading];
  if (other.total === null) return shifted;
  if (one.total === null || (one.tax === null && other.tax !== null)) return plain;
  if (one.total === other.total || (one.tax !== null && other.tax === null)) return shifted;
  return { ...shifted, reading: withoutTotal(one) };
}

/** A second look may correct the amounts, and fills in what else the first one missed. */
function combine(first: ReceiptReading, { reading: second, doubt }: Attempt): ReceiptReading {
  // Two readings that disagree, with no sum to judge between them.
  if (doubt && first.total && second.total && first.total !== second.total) return withoutTotal(first);
  const isCorrected = second.total !== null && second.total !== first.total;
  const isKept = (field: Mark["field"]): boolean =>
    first[field] !== null && !(isCorrected && (field === "total" || field === "tax"));
  const from = (field: Mark["field"]): ReceiptReading => (isKept(field) ? first : second);
  return {
    total: from("total").total,
    date: from("date").date,
    merchant: from("merchant").merchant,
    currency: from("currency").currency,
    tax: from("tax").tax,
    taxRates: from("tax").taxRates,
    marks: [
      ...first.marks.filter(({ field }) => isKept(field)),
      ...second.marks.filter(({ field }) => !isKept(field)),
    ],
  };
}

function merchantOf({ boxes }: PageText): Merchant | null {
  return findMerchant(groupRows(boxes, 1).map(toLine));
}

/** OCR goes on only while a field is missing, or the total or the merchant is in doubt. */
async function readFields(pages: PageText[], hints: ReadingHints): Promise<ReceiptReading> {
  const [quick, [front]] = [attempt(pages, hints), pages];
  if (!front?.ocr) return quick.reading;
  const isComplete = !quick.doubt && !Object.values(quick.reading).includes(null);
  if (isComplete && merchantOf(front)?.isSure) return quick.reading;

  for (const { ocr } of pages) await ocr?.readRest();
  const merchant = merchantOf(front);
  // Kana are unclear at any size, and are read in their own script later.
  const heading =
    quick.reading.currency !== "JPY" &&
    !merchant?.isSure &&
    findUnclearHeading(front.boxes, merchant !== null);
  if (heading) await front.ocr.readAgain(heading.place);
  const { reading, doubt } = attempt(pages, hints);
  const dateRegion = findIllegibleDate(
    pages.flatMap(({ boxes, page }) => groupRows(boxes, page)),
    hints.today,
  );
  const regions = [doubt, dateRegion].filter((region) => region !== undefined);
  for (const region of regions)
    await pages.find(({ page }) => page === region.page)?.ocr?.readAgain(region.place);
  return regions.length > 0 ? combine(reading, attempt(pages, hints)) : reading;
}

export async function readPrint(file: ReceiptFile, hints: ReadingHints): Promise<ReceiptReading> {
  const pages = await readPages(file);
  const reading = await readFields(pages, hints);
  const merchant = pages[0] && (await rereadMerchant(pages[0], reading.currency));
  if (!merchant) return reading;
  const marks = reading.marks.filter(({ field }) => field !== "merchant");
  return { ...reading, merchant: merchant.value, marks: [...marks, ...marksOf("merchant", merchant)] };
}
