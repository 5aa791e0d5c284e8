import { lengthOf } from "../text/choose-lines";
import type { Row } from "../text/group-rows";
import type { Place, TextBox } from "../text/text-box";
import { kindOfLabel, TOTAL_KINDS } from "./amount-labels";
import { addUpFromSubtotal, findAmountPaid } from "./check-sums";
import { readLedger } from "./extract-fields";
import { isRecent } from "./find-date";
import { findTotal } from "./find-total";
import { placeOf, plain, textOf, toLine } from "./lines";
import { parseDates } from "./parse-dates";

export interface Region {
  page: number;
  place: Place;
}

const SURE = 0.95;
const CLEAR = 0.85;
const HEADING_BOXES = 4;
const MOST_LINES = 16;
const LINES_AROUND = 3;
const DATE_SIGNS = [
  /\b(dat[eau]m?|fecha|ngay)\b|\d[年月]/,
  /\d[/.-]20\d\d|\d\/\d\d?\/|\d\d\/\d\d/,
  /\d:\d\d|\d\d ?[ap]m\b/,
  // The month's name has lost a letter.
  /\b(\d\d? ?[a-z]{2,9}\.?|[a-z]{2,9}\.? ?\d\d?,) ?20\d\d\b/,
];

/** Where a date should be, if none can be made out: at its label, at a time, or at what is left of one. */
export function findIllegibleDate(rows: Row[], today: string): Region | undefined {
  const lines = rows.map(toLine);
  const dates = lines.flat().flatMap(({ text }) => parseDates(text));
  if (dates.some(({ readings }) => Object.values(readings).some((date) => isRecent(date, today))))
    return undefined;
  const line = DATE_SIGNS.map((sign) => lines.find((other) => sign.test(plain(textOf(other))))).find(Boolean);
  return line?.[0] && { page: line[0].page, place: placeOf(line) };
}

/** The top of the page, if it shows no name or an unclear line. Close lines are often found as one, or not at all. */
export function findUnclearHeading(boxes: TextBox[], hasName: boolean): Region | undefined {
  const heading = boxes.slice(0, HEADING_BOXES);
  const isUnclear = heading.some((box) => !hasName || (lengthOf(box) > 2.5 && box.confidence < CLEAR));
  if (!isUnclear) return undefined;
  const { left, top, width, height } = placeOf(heading);
  const [across, down] = [width / 4, height / 2];
  return {
    page: 1,
    place: { left: left - across, top: top - down, width: width + 2 * across, height: height + 2 * down },
  };
}

/** Where the sums are printed, if the total is missing, or is unconfirmed and either unclear or contradicted. */
export function findDoubtfulRegion(rows: Row[], currency: string | null): Region | undefined {
  const lines = rows.map(toLine);
  const ledger = readLedger(lines, currency);
  const total = findTotal(ledger);
  const isContradicted = [addUpFromSubtotal(ledger.entries), findAmountPaid(ledger.entries)].some(
    (sum) => sum !== undefined && sum !== total?.value,
  );
  const isClear = !isContradicted && total?.cells.every(({ confidence }) => confidence > SURE);
  const copies = ledger.entries.filter(({ values }) => values.at(-1) === total?.value);
  const isRepeated = copies.length > 2 || copies.filter(({ kind }) => kind).length > 1;
  if (total?.isConfirmed || isClear || isRepeated) return undefined;

  const labelled = ledger.entries.filter(({ kind }) =>
    [...TOTAL_KINDS, "subtotal", "cash", "change"].includes(kind),
  );
  // With no label legible, the total is probably the largest amount that is printed twice.
  const [likeliest] = ledger.entries
    .filter((entry, _, all) =>
      all.some((other) => other !== entry && other.values.at(-1) === entry.values.at(-1)),
    )
    .sort((a, b) => (b.values.at(-1) ?? 0) - (a.values.at(-1) ?? 0));
  const sums = labelled.length > 0 ? labelled : likeliest ? [likeliest] : ledger.entries;
  // The detector can miss a whole column of amounts, and leave only their labels.
  const bare =
    labelled.length > 0 ? [] : lines.filter((line) => TOTAL_KINDS.includes(kindOfLabel(textOf(line))));
  const sumLines = [...sums.map(({ line }) => line), ...bare];
  const page = (sumLines.at(-1) ?? lines.at(-1))?.[0]?.page;
  if (page === undefined) return undefined;
  const positions = sumLines.filter((line) => line[0]?.page === page).map((line) => lines.indexOf(line));
  if (positions.length === 0) return { page, place: { left: 0, top: 0, width: 1, height: 1 } };
  const end = Math.max(...positions) + LINES_AROUND + 1;
  const around = lines.slice(Math.max(0, Math.min(...positions) - LINES_AROUND, end - MOST_LINES), end);
  return { page, place: placeOf(around.flat().filter((cell) => cell.page === page)) };
}
