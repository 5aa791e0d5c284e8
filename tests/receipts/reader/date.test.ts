import { expect, test } from "vitest";
import { findIllegibleDate } from "@/lib/intake/receipts/fields/find-doubtful-region";
import { readLayout, rowsOf } from "./make-files";

test.each([
  [
    "in Vietnamese and English",
    "Ngay (Date) 16 thang (month) 11 nam (year) 2026;Tu 15/10/2026 den 14/11/2026",
    "2026-11-16",
  ],
  ["in Japan's era", "令和8年5月3日", "2026-05-03"],
  ["beside a coupon's", "2026年9月9日;2026年8月27日(火)AM7:00~2026年9月16日", "2026-09-09"],
  ["with the year first, in Japan", "24/11/16;合計 | 540円", "2024-11-16"],
  ["by the letter of Japan's era", "R8.5.3", "2026-05-03"],
  ["after a time and a dash", "Thoi gian:09:15:20-21/04/2026", "2026-04-21"],
  ["where the time has lost its colon", "Mar 14,260715 PM", "2026-03-14"],
  ["with its month's name after the year", "2026-mar-14 12:10", "2026-03-14"],
  ["with an apostrophe", "Feb23'26 10:23AM", "2026-02-23"],
  ["after a till's number", "REG #4-24/05/2026 14:21", "2026-05-24"],
  ["before a time with no colons", "24/05/2026142153", "2026-05-24"],
  ["where a time runs into it", "18:1524/05/26", "2026-05-24"],
])("the date is read %s", (_name, layout, date) => {
  expect(readLayout(layout).date).toBe(date);
});

test.each(["12 Ma 2026", "Mach 12, 2026"])(
  "a date whose month has lost a letter, %s, is looked at again",
  (date) => {
    const regionOf = (line) => findIllegibleDate(rowsOf(`Corner Shop;${line};Total | 43.20`), "2026-04-01");
    expect(regionOf(date)).toBeDefined();
    expect(regionOf("12 Mar 2026")).toBeUndefined();
  },
);
