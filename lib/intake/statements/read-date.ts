import { type Cell, wordsOf } from "../tables/cells";
import { dateOfSerial } from "../tables/read-workbook";
import type { DateOrder } from "./options";

/** The date that a cell means in each order, where it is a real one. */
export type DateReadings = Readonly<Partial<Record<DateOrder, string>>>;

export const DATE_ORDERS = ["dmy", "mdy"] as const;

const LANGUAGES = "en en-GB de de-AT fr es it nl pt pl sv da nb cs ro hu tr id ru uk el".split(" ");
const TIME =
  /(?:^|T|[\s,]+)\d{1,2}:\d{2}(?::\d{2}(?:[.,]\d+)?)?(?:\s*[ap]\.?m\.?)?(?:\s*(?:Z|(?:UTC|GMT)?[+-]\d{2}:?\d{0,2}|[A-Z]{1,3}T|UTC)\b)?/i;
const NUMERIC = /^(\d{1,4}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?$/;

const COMPACT = /^((?:19|2[01])\d\d)([01]\d)(\d\d)(?:[T ]?\d{4}(?:\d\d(?:\.\d+)?)?Z?)?$/;
const COMPACT_YEAR_LAST = /^([0-3]\d)([0-3]\d)(20\d\d)$/;

// What else a date in words may have: "the 3rd of May", "1er mai", "3 de mayo", "2026 r.", "kl. 14".
const FILLER = /^(st|nd|rd|th|er|the|of|at|de|del|den|le|el|am|um|om|uhr|kl|r|z|t|г|р)$/;
const WITHOUT_YEAR = /^'?(\d\d?[-/. 月]\d\d?[.日]?|\d\d?[-/. ]*\p{L}{3,9}\.?|\p{L}{3,9}\.?[-/ ]\d\d?)$/u;

let calendarWords: Map<string, number> | undefined;

/** Each month's names with its number, and the weekdays' with 0. */
function listCalendarWords(): Map<string, number> {
  const words = new Map([["mrz", 3]]);
  for (const language of LANGUAGES) {
    for (const style of ["long", "short"] as const) {
      const months = new Intl.DateTimeFormat(language, { day: "numeric", month: style, timeZone: "UTC" });
      const weekdays = new Intl.DateTimeFormat(language, { weekday: style, timeZone: "UTC" });
      for (let index = 0; index < 12; index++) {
        const month = months.formatToParts(Date.UTC(2001, index)).find(({ type }) => type === "month");
        if (month && !/\d/.test(month.value)) words.set(wordsOf(month.value), index + 1);
        for (const word of wordsOf(weekdays.format(Date.UTC(2001, 0, index))).split(" "))
          if (!words.has(word)) words.set(word, 0);
      }
    }
  }
  return words;
}

function dateOf(year = "", month: string | number = "", day = ""): string | undefined {
  const century = year.length !== 2 ? 0 : year >= "90" ? 1900 : 2000;
  // Thai banks count from the Buddhist era.
  const fullYear = century + Number(year) - (/^25[3-9]\d$/.test(year) ? 543 : 0);
  const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
  if (fullYear < 1990 || fullYear > 2199 || day.length > 2) return undefined;
  if (date.getUTCMonth() !== Number(month) - 1) return undefined;
  return `${fullYear}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function inEitherOrder(date: string | undefined): DateReadings {
  return { dmy: date, mdy: date };
}

function readWithWords(text: string): string | undefined {
  const words = wordsOf(text);
  const [, day, month, year] = /(\d{1,2}) (?:thg|thang) (\d{1,2}) (?:nam )?(\d{4})$/.exec(words) ?? [];
  if (year) return dateOf(year, month, day);
  const [first = "", second = "", ...more] = words.match(/\d+/g) ?? [];
  const names = words.match(/\p{L}+/gu) ?? [];
  if (second === "" || more.length > 0 || names.length > 5) return undefined;
  calendarWords ??= listCalendarWords();
  // The last, since a weekday comes first and Tuesday is "mar" in three languages.
  const named = names.map((name) => calendarWords?.get(name)).findLast(Boolean);
  // "Interest to 3 April 2026" is a description.
  if (!named || !names.every((name) => calendarWords?.has(name) || FILLER.test(name))) return undefined;
  return first.length === 4 ? dateOf(first, named, second) : dateOf(second, named, first);
}

function parseDate(written: string): DateReadings {
  const text = written
    .normalize("NFKC")
    .replace(TIME, "")
    .replace(/^'|'$|[年月日년월일\u200e\u200f]|\(.\)$| - ?$|\[.*\]$|(?<=\d{4}) \d\d[.h]\d\d(\.\d\d)?$/g, " ")
    .replace(/\p{Pd}/gu, "-")
    .trim();
  const [, first = "", second = "", third] =
    NUMERIC.exec(text) ?? COMPACT.exec(text) ?? COMPACT_YEAR_LAST.exec(text) ?? [];
  if (third === undefined) return inEitherOrder(/\p{L}/u.test(text) ? readWithWords(text) : undefined);
  if (first.length === 4) return inEitherOrder(dateOf(first, second, third));
  return { dmy: dateOf(third, second, first), mdy: dateOf(third, first, second) };
}

// A statement's rows share few days, and so can share their readings.
const recent = new Map<string, DateReadings>();
const MAX_RECENT = 1000;

/** A time or a zone is dropped: the day is the one that the statement shows. */
export function readDate(cell: Cell | undefined): DateReadings {
  const written = String(cell ?? "").trim();
  if (written.length > 60) return {};
  const known = recent.get(written);
  if (known) return known;
  if (recent.size >= MAX_RECENT) recent.clear();
  const readings = parseDate(written);
  // A copy, because a slice of the file's text would keep all of it in memory.
  recent.set(structuredClone(written), readings);
  return readings;
}

/** In a column known to hold dates, a bare count of days is a date that lost its format. */
export function readDateOrSerial(cell: Cell | undefined): DateReadings {
  return readDate(/^\d{5}(\.\d+)?$/.test(String(cell)) ? dateOfSerial(Number(cell)) : cell);
}

export function isReadable({ dmy, mdy }: DateReadings): boolean {
  return dmy !== undefined || mdy !== undefined;
}

/** A day and a month alone, as in 14/11, 14 Nov or 11月14日. */
export function lacksYear(cell: Cell): boolean {
  const text = String(cell).trim();
  return (
    WITHOUT_YEAR.test(text) &&
    isReadable(readDate(text.includes("月") ? `2000年${text}` : `${text.replace(/\.$/, "")} 2000`))
  );
}

/** In 26/11/03, 26/11/09 and 26/11/14 the year comes first: no statement has one day of several years. */
export function hasShortYearFirst(cells: Cell[]): boolean {
  const parts = cells.map((cell) => /^([2-9]\d)[-/.]\d\d[-/.](\d\d)\b/.exec(String(cell)));
  const varietyAt = (place: number): number => new Set(parts.map((part) => part?.[place])).size;
  return !parts.includes(null) && varietyAt(1) <= 2 && varietyAt(2) > 2;
}
