import type { DateOrder } from "../protocol";
import { plain } from "./lines";

export interface PrintedDate {
  /** The date as YYYY-MM-DD in each order in which it is a real day. A month's name gives both the same. */
  readings: Partial<Record<DateOrder, string>>;
  /** The order that this way of writing proves. */
  shownOrder?: DateOrder;
  /** What three numbers of two digits mean where the year comes first. */
  yearFirst?: string;
  start: number;
  end: number;
}

const LANGUAGES = ["en", "de", "de-AT", "fr", "es", "it", "nl", "pt", "sv", "da", "pl"];

const monthsByName = new Map(
  LANGUAGES.flatMap((language) =>
    (["long", "short"] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(language, { day: "numeric", month, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index): [string, number] => {
        const part = format.formatToParts(Date.UTC(2024, index, 15)).find(({ type }) => type === "month");
        return [plain(part?.value ?? "").replace(".", ""), index + 1];
      });
    }),
  ).filter(([name]) => /^[a-z]{3,}$/.test(name)),
);
// Spellings that Intl does not give, and what OCR makes of "Jul".
for (const [name, month] of Object.entries({ mrz: 3, maerz: 3, fev: 2, ju1: 7 })) {
  monthsByName.set(name, month);
}

// OCR drops a capital O or reads it as a zero, and the rest of a long name still tells the month.
for (const [name, month] of [...monthsByName]) {
  if (name.startsWith("o")) monthsByName.set(`0${name.slice(1)}`, month);
  if (name.startsWith("o") && name.length > 5) monthsByName.set(name.slice(1), month);
}

const NAME = `(?<name>${[...monthsByName.keys()].sort((a, b) => b.length - a.length).join("|")})`;
// OCR often runs the time on from the year.
const YEAR_END = String.raw`(?=\d\d?:\d\d|\d{3,4} ?[ap]m|\D|$)`;
const YEAR = String.raw`(?<year>20\d\d${YEAR_END}|\d\d(?!:)${YEAR_END})`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|o)?`;
const GAP = "[ .,/'’′-]{0,3}";
const ASIDE = String.raw` ?(?:\([a-z ]*\))?[ :]*`;
/** The year before the first of Japan's present era. */
const REIWA = 2018;

const patterns = [
  String.raw`(?<!\d)(?<year>20\d\d) ?[-/.年] ?(?<month>\d\d?) ?[-/.月] ?(?<day>\d\d?)${YEAR_END}`,
  // A Vietnamese invoice may give the English after each word.
  String.raw`ng.y${ASIDE}(?<day>\d\d?) ?th.ng${ASIDE}(?<month>\d\d?) ?n.m${ASIDE}(?<year>20\d\d)`,
  String.raw`(?<!\d)(?<year>\d\d) ?年 ?(?<month>\d\d?) ?月 ?(?<day>\d\d?)(?<!和.*)`,
  String.raw`(?:[令今]和 ?|(?<![a-z\d])r)(?<reiwa>\d\d?) ?[年.] ?(?<month>\d\d?) ?[月.] ?(?<day>\d\d?)(?![\d.])`,
  String.raw`(?<!\d)(?<year>20\d\d)-${NAME}-(?<day>\d\d?)${YEAR_END}`,
  String.raw`(?<!\d)(?<first>\d\d?) ?(?<mark>[-/.]) ?(?<second>\d\d?) ?\k<mark> ?${YEAR}(?![-/.]\d\d?[-/.]\d)`,
  // With a four-digit year, a separator may be misread. After the label "Date", it may also be missing.
  String.raw`(?<![\d.,/-])(?<first>\d\d)(?<mark>[-/.,])(?<second>\d\d)[-/., 17]?(?<year>20\d\d)${YEAR_END}`,
  String.raw`(?<=dat[ea]\W*)(?<first>\d\d)[ 17]?(?<second>\d\d)(?<mark>[-/. 17]?)(?<year>20\d\d)${YEAR_END}`,
  String.raw`(?<=dat[ea]\W*)(?<year>20\d\d)(?<month>\d\d)(?<day>\d\d)${YEAR_END}`,
  String.raw`(?<!\d)${DAY}${GAP}(?:(?:de|of) ?)?${NAME}${GAP}(?:del? ?)?${YEAR}`,
  `${NAME}${GAP}${DAY}(?:[ .,/'’′-]{1,3}|(?=20\\d\\d))${YEAR}`,
  // OCR loses the apostrophe in "Feb23'19 10:23".
  String.raw`${NAME} ?(?<day>\d\d)(?<year>\d\d)(?= ?\d\d?:\d\d)`,
  // Before a time, it is no invoice's number, though its first slash is lost.
  String.raw`(?<![\d.,/-])(?<first>\d\d)[17]?(?<second>\d\d)(?<mark>/)(?<year>20\d\d)(?= ?\d\d?[:h]\d\d)`,
  // A time that runs on from the year may have lost its colons.
  String.raw`(?<![\d/-])(?<first>\d\d)(?<mark>/)(?<second>\d\d)/(?<year>20\d\d)(?=\d{3,6}$)`,
  // It also runs a time on into the date.
  String.raw`(?<=\d:\d\d)(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>${YEAR}`,
].map((pattern) => new RegExp(pattern, "g"));

function toIsoDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

function interpret(parts: Record<string, string | undefined>): Omit<PrintedDate, "start" | "end"> {
  const year = parts.reiwa ? REIWA + Number(parts.reiwa) : Number(parts.year);
  if (parts.mark === undefined) {
    const month = monthsByName.get(parts.name ?? "") ?? Number(parts.month);
    const date = toIsoDate(year, month, Number(parts.day));
    return { readings: { dmy: date, mdy: date } };
  }
  const [first, second] = [Number(parts.first), Number(parts.second)];
  const [dmy, mdy] = [toIsoDate(year, second, first), toIsoDate(year, first, second)];
  const yearFirst = year < 100 ? toIsoDate(first, second, year) : undefined;
  if (!dmy) return { readings: { mdy }, shownOrder: "mdy" };
  // No country puts the month first with points.
  return !mdy || parts.mark === "."
    ? { readings: { dmy }, shownOrder: "dmy", yearFirst }
    : { readings: { dmy, mdy }, yearFirst };
}

export function parseDates(text: string): PrintedDate[] {
  // Most cells hold no date, and the patterns are slow.
  if (!/\d\D*\d\D*\d/.test(text) || /^\W*\d+[.,]\d\d\W*$/.test(text)) return [];
  // Folded one character at a time, so that positions hold for the text as printed.
  const folded = text
    .replace(/[^\d ]/g, (character) => plain(character)[0] ?? " ")
    .replace(/(?<=[a-z])0(?=[a-z])/g, "o")
    .replace(/(?<=[\d/])o(?=[\d/])/g, "0");
  const dates: PrintedDate[] = [];
  for (const pattern of patterns) {
    for (const { 0: printed, groups = {}, index: start } of folded.matchAll(pattern)) {
      const date = { ...interpret(groups), start, end: start + printed.length };
      const overlaps = dates.some((other) => other.start < date.end && other.end > start);
      if (!overlaps && (date.readings.dmy || date.readings.mdy)) dates.push(date);
    }
  }
  return dates.sort((a, b) => a.start - b.start);
}

export function blankOutDates(text: string): string {
  return parseDates(text).reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text,
  );
}
