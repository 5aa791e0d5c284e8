import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readEcbFile } from "@/lib/intake/rates/read-ecb-file";
import { readPublicFile } from "../support/public-files";

const read = (text: string) => readEcbFile(Buffer.from(text));
const xml = (days: string) =>
  `<g:Envelope xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube>${days}</Cube></g:Envelope>`;
const day = (date: string, rate: string) =>
  `<Cube time="${date}"><Cube currency='USD' rate='${rate}'/></Cube>`;
const HISTORY = "Date,USD,CYP,\n2024-03-05,1.0850,N/A,\n2024-03-04,1.08,N/A,\n";
const DAYS = [
  { date: "2024-03-04", perEuro: { USD: "1.08" } },
  { date: "2024-03-05", perEuro: { USD: "1.0850" } },
];

test("reads XML, CSV and zip alike, oldest day first, with rates as written", async () => {
  expect(await read(xml(day("2024-03-05", "1.0850") + day("2024-03-04", "1.08")))).toEqual(DAYS);
  expect(await read(HISTORY)).toEqual(DAYS);
  expect(await readEcbFile(zipSync({ "eurofxref-hist.csv": strToU8(HISTORY) }))).toEqual(DAYS);
});

test("reads the daily CSV, with its month name", async () => {
  expect(await read("Date, USD, JPY, \n5 March 2024, 1.0850, 163.10, \n")).toEqual([
    { date: "2024-03-05", perEuro: { USD: "1.0850", JPY: "163.10" } },
  ]);
});

test.each([
  [/empty/, ""],
  [/vocabulary/, "<html></html>"],
  [/no rates/, xml("")],
  [/stops before its end/, xml(day("2024-03-05", "1.08")).slice(0, -15)],
  [/"2024-02-30" is not a date/, xml(day("2024-02-30", "1.08"))],
  [/"0.00", is not a positive/, xml(day("2024-03-05", "0.00"))],
  [/"1,08", is not a positive/, "Date;USD\n2024-03-05;1,08"],
  [/appears twice/, xml(day("2024-03-05", "1.08") + day("2024-03-05", "1.09"))],
  [/row 2 does not have one cell/, "Date,USD,JPY\n2024-03-05,1.08"],
  [/currency codes/, "Date,Merchant,Amount\n2024-03-05,A,1.08"],
])("refuses with the cause: %s", async (cause, text) => {
  await expect(read(text)).rejects.toMatchObject({ code: "invalid", message: expect.stringMatching(cause) });
});

test("reads the ECB's own files", async ({ skip }) => {
  const daily = await readEcbFile(readPublicFile("rates/eurofxref-daily.xml", skip));
  expect(daily).toMatchObject([{ date: "2018-06-11", perEuro: { USD: "1.1790", GBP: "0.88180" } }]);
  const history = readPublicFile("rates/eurofxref-hist-90d.xml", skip);
  const days = await readEcbFile(history);
  expect(days).toHaveLength(String(history).split("time=").length - 1);
  expect(days.at(-1)).toMatchObject({ date: "2018-06-11", perEuro: { USD: "1.179" } });
});
