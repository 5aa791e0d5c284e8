import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extractFields } from "@/lib/intake/receipts/fields/extract-fields";
import { rowsOf } from "./make-files";
import { samples } from "./samples";

const today = "2026-12-31";
const read = (layout: string, hints = {}) => extractFields(rowsOf(layout), { today, ...hints });

test.each(Object.entries(samples))("reads a %s", (_name, { layout, expected }) => {
  expect(read(layout)).toMatchObject(expected);
});

describe("the total", () => {
  test.each([
    ["cash less change, with no label", "Soup | 12.40\nT#x!l | 12.40\nCash | 20.00\nChange | 7.60", "12.40"],
    ["the rounded amount", "Total | 9.98\nRounding | .02\nTotal | 10.00", "10.00"],
    ["after a discount", "Total | 50.00\nDiscount | -5.00\nTotal | 45.00", "45.00"],
    ["not the tax table's", "Total | 10.60\nCode | Net | Tax\nTotal | 10.00 | 0.60", "10.60"],
    ["not a count or a saving", "Total qty | 4.00\nTotal | 8.20\nTotal savings | 11.00", "8.20"],
    ["not the first item under a heading", "Qty | Total\n2 | 9.00\n1 | 3.00\nTotal | 12.00", "12.00"],
    ["not what a deposit left", "Total | 2,000.00\nDeposit | -500.00\nBalance due | 1,500.00", "2000.00"],
    ["below its label", "Amount due\n$310.25", "310.25"],
    ["with Swiss grouping", "Total CHF | 1'250.50", "1250.50"],
    ["with Indian grouping", "Grand Total | ₹1,25,000.00", "125000.00"],
    ["the amount after a tip, whatever its label", "Total | 33.48\nTip | 6.00\nYou spent | 39.48", "39.48"],
    [
      "what was charged after a tip",
      "Total | 33.48\nVisa | 33.48\nTip | 6.00\nAmount Charged | 39.48",
      "39.48",
    ],
    ["a fare with its tip", "Ride fare | $20.10\nTip | $4.00\nVisa *4417 | $24.10", "24.10"],
    [
      "a folio's payments together",
      "Deposit | -100.00\nRoom | 400.00\nTax | 89.56\nVisa | -389.56\nBalance | 0.00",
      "489.56",
    ],
    ["with tax, in Portuguese", "Total s/ IVA | 250,00\nIVA 23% | 57,50\nTotal c/ IVA | 307,50", "307.50"],
    ["not the sum of the tax, in German", "Gesamtbetrag MwSt. | 19,00 €\nGesamtbetrag | 119,00 €", "119.00"],
    ["on a Japanese card slip", "ご利用金額 | ¥1,100\n内消費税 | ¥100", "1100"],
    ["blank when a tip is in no total", "Total | 58.00\nVisa | 58.00\nTip | 10.00", null],
    [
      "blank when the tip does not add up",
      "Subtotal | 50.00\nTax | 8.00\nTotal | 58.00\nTip | 10.00\nTotal | 66.00",
      null,
    ],
    ["blank when a folio does not add up", "Room | 400.00\nVisa | -389.56\nBalance | 0.00", null],
    ["blank when two totals disagree", "Total | 18.00\nTotal | 73.00", null],
    ["blank with only a subtotal", "Subtotal | 18.00\nTax | 1.44", null],
    ["blank when the cash contradicts it", "Total | 1146.30\nCash | 160.30\nChange | 14.00", null],
    ["negative for a refund", "Subtotal | -25.00\nTotal | -25.00", "-25.00"],
  ])("is %s", (_name, layout, total) => {
    expect(read(layout).total).toBe(total);
  });

  test("is found in any amounts, however a locale writes them", () => {
    const cents = fc.integer({ min: 100, max: 99_999_999 });
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN");
    fc.assert(
      fc.property(cents, locales, (net, locale) => {
        const [tax, tip] = [Math.round(net * 0.08), Math.round(net * 0.2)];
        const show = (value: number) => (value / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
        const { total } = read(`Subtotal | ${show(net)}\nTax | ${show(tax)}\nTotal | ${show(net + tax)}
          Tip | ${show(tip)}\nTotal | ${show(net + tax + tip)}`);
        expect(total).toBe(((net + tax + tip) / 100).toFixed(2));
      }),
    );
  });
});

describe("the date", () => {
  test.each([
    ["blank when ambiguous", "03/04/2026", undefined, null],
    ["day first by the hint", "03/04/2026", "dmy", "2026-04-03"],
    ["month first by the hint", "03/04/2026", "mdy", "2026-03-04"],
    ["settled by a day above 12", "25/04/2026", "mdy", "2026-04-25"],
    ["settled by another date", "Date 03/04/2026\nDue date 04/25/2026", "dmy", "2026-03-04"],
    ["settled by its points", "03.04.2026", "mdy", "2026-04-03"],
    ["settled by a US address", "Reno, NV 89501\n03/04/2026", "dmy", "2026-03-04"],
    ["settled by the currency", "03/04/2026\nTotal | £4.00", "mdy", "2026-04-03"],
    ["read where the time runs on", "25/12/20258:13:39PM", undefined, "2025-12-25"],
    ["settled by its language", "Ngay: 11/07/2026", "mdy", "2026-07-11"],
    ["read where OCR lost a month's O", "Köln, den 14. ktober 2026", undefined, "2026-10-14"],
    ["not the day of payment", "Date de règlement : 20/12/2026\nDate : 01/12/2026", undefined, "2026-12-01"],
    ["not the next invoice's", "Next invoice date: 20 Dec 2026\nDate 1 Dec 2026", undefined, "2026-12-01"],
    ["never the due date", "Due date: 14 May 2026", undefined, null],
    ["never in the future", "14 May 2027", undefined, null],
    ["never a day that does not exist", "30/02/2026", "dmy", null],
  ])("is %s", (_name, layout, dateOrder, date) => {
    expect(read(layout, { dateOrder }).date).toBe(date);
  });

  test("is settled where one order would put it in the future", () => {
    expect(read("03/11/2026", { today: "2026-03-12" }).date).toBe("2026-03-11");
  });
});

test.each([
  ["Total | $12.00", null],
  ["Total | CA$12.00", "CAD"],
  ["Total | R$ 12,00", "BRL"],
  ["Total (SEK) | 12,00", "SEK"],
  ["1 CUP 3.00\nALL 2 ITEMS\nTotal | 3.00", null],
  ["Total | ¥12.50", null],
  ["Tong thanh toan | 1.296.000d", "VND"],
  ["2 High St,0xford 0x1 4AH\nTotal | 54.00\nVAT No 123456789", "GBP"],
])("the currency of %j is %s", (layout, currency) => {
  expect(read(layout).currency).toBe(currency);
});

test("a page with no text gives no fields", () => {
  expect(extractFields([], { today })).toMatchObject({
    total: null,
    date: null,
    merchant: null,
    currency: null,
  });
});
