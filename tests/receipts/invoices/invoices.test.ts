import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { layOutInvoice } from "@/lib/intake/receipts/invoices/lay-out-invoice";
import { readInvoice } from "@/lib/intake/receipts/invoices/read-invoice";
import { performTask } from "@/lib/intake/receipts/perform-task";
import { sharedPhotos, textPdf } from "../reader/make-files";
import { cii, earlierVietnamese, ubl, VIETNAMESE_SELLER, vietnamese, zugferd1 } from "./samples";

const hints = { today: "2026-12-31" };
const read = async (file) => (await performTask({ kind: "read", bytes: Buffer.from(file), hints })).value;
const prepare = (file) => performTask({ kind: "prepare", bytes: Buffer.from(file), locale: "en-US" });

const HOTEL = {
  total: "1093.80",
  date: "2026-03-16",
  merchant: "Gästehaus Möwe & Söhne",
  currency: "EUR",
  tax: "73.80",
  taxRates: [
    { rate: "7", amount: "70.00" },
    { rate: "19", amount: "3.80" },
  ],
};
const CREDIT = { total: "-1093.80", tax: "-73.80", taxRates: [{ amount: "-70.00" }, { amount: "-3.80" }] };
const COFFEE = {
  total: "499.75",
  date: "2026-03-16",
  merchant: "Åkerö Kaffe AB",
  currency: "SEK",
  tax: "99.95",
};
const PHO = {
  total: "259200",
  date: "2026-03-16",
  merchant: VIETNAMESE_SELLER,
  currency: "VND",
  tax: "19200",
  taxRates: [{ rate: "8", amount: "19200" }],
};
const declaring = (encoding, xml = cii()) => xml.replace("UTF-8", encoding);

test.each([
  ["CII", cii(), HOTEL],
  [
    "CII that was paid already",
    cii({ sums: "<TotalPrepaidAmount>1093.80</TotalPrepaidAmount><DuePayableAmount>0</DuePayableAmount>" }),
    HOTEL,
  ],
  ["a credit note with no signs", cii({ type: "381" }), CREDIT],
  ["a credit note with signs", cii({ type: "381", sign: "-" }), CREDIT],
  ["a correction", cii({ type: "384", sign: "-" }), CREDIT],
  [
    "ZUGFeRD 1",
    zugferd1,
    { total: "21.40", date: "2015-06-05", merchant: "Taxi Nord", taxRates: [{ rate: "7", amount: "1.40" }] },
  ],
  ["UBL", ubl(), { ...COFFEE, taxRates: [{ rate: "25", amount: "99.95" }] }],
  ["a UBL credit note", ubl("CreditNote"), { total: "-499.75", tax: "-99.95" }],
  [
    "UBL with a deposit and rounding",
    ubl(
      "Invoice",
      "<b:PrepaidAmount>100</b:PrepaidAmount><b:PayableRoundingAmount>0.25</b:PayableRoundingAmount><b:PayableAmount>400</b:PayableAmount>",
    ),
    { total: "500.00" },
  ],
  [
    "Peppol's envelope",
    `<StandardBusinessDocument><StandardBusinessDocumentHeader/>${ubl()}</StandardBusinessDocument>`,
    COFFEE,
  ],
  ["a Vietnamese invoice", vietnamese(), PHO],
  [
    "one in the tax office's envelope, with loose accents",
    `<TDiep><TTChung/><DLieu>${vietnamese().normalize("NFD")}</DLieu></TDiep>`,
    PHO,
  ],
  ["a Vietnamese adjustment", vietnamese({ sign: "-" }), { total: "-259200", tax: "-19200" }],
  [
    "the earlier Vietnamese format",
    earlierVietnamese,
    { total: "55000", date: "2021-09-01", merchant: "Nhà sách Hồng Hà", currency: "VND" },
  ],
  ["UTF-8 with a mark", `\ufeff${cii()}`, HOTEL],
  ["UTF-16", iconv.encode(declaring("UTF-16"), "utf-16le", { addBOM: true }), HOTEL],
  ["UTF-16 with no mark", iconv.encode(vietnamese(), "utf-16be"), PHO],
  ["UTF-8 that claims to be UTF-16", declaring("utf-16"), HOTEL],
  [
    "Latin-2",
    iconv.encode(declaring("ISO-8859-2").replace("Möwe", "Łódź"), "latin2"),
    { merchant: "Gästehaus Łódź & Söhne" },
  ],
  ["Latin-1 that claims to be UTF-8", iconv.encode(cii(), "latin1"), HOTEL],
  [
    "nonsense for values",
    cii()
      .replace("20260316", "20261345")
      .replace("1093.8", "1e999999")
      .replaceAll("EUR", "EURO")
      .replace("Möwe", "\0"),
    { total: null, date: null, currency: null, merchant: "Gästehaus & Söhne" },
  ],
])("reads %s", async (_name, file, expected) => {
  expect(await read(file)).toMatchObject(expected);
  expect(layOutInvoice(readInvoice(Buffer.from(file)), (text) => 5 * text.length)).toHaveLength(1);
});

async function pdfWith(files) {
  const pdf = await PDFDocument.load(
    await textPdf(
      "Reiseportal\nGästehaus Möwe & Söhne\n14.03.2026\nAnzahlung | 11.093,80\nGesamt | 1.093,80 EUR\nTotal | 5,00 EUR",
    ),
  );
  for (const [name, xml] of Object.entries(files)) await pdf.attach(new Uint8Array(Buffer.from(xml)), name);
  return pdf.save();
}

test("a PDF is read from its own XML, and marked where its page prints those values", async () => {
  const reading = await read(await pdfWith({ "a-supplier.xml": ubl(), "factur-x.xml": cii() }));
  expect(reading).toMatchObject(HOTEL);
  const rowOf = ({ top, height }) => Math.round(((top + height) * 842 - 52) / 16);
  expect(reading.marks.map((mark) => [mark.field, rowOf(mark), mark.left > 0.5])).toEqual([
    ["merchant", 1, false],
    ["total", 4, true],
  ]);
});

test("a PDF whose XML is damaged is read from its page", async () => {
  expect((await read(await pdfWith({ "factur-x.xml": cii().slice(0, 900) }))).date).toBe("2026-03-14");
});

test("a preview has ink inside each mark, and draws each Vietnamese letter in its own way", async () => {
  const { marks } = await read(vietnamese());
  const cuttings = async (xml) => {
    const [preview] = (await prepare(xml)).value.previews;
    const { width, height } = await sharp(preview).metadata();
    const area = (mark) => ({
      left: Math.round(mark.left * width),
      top: Math.round(mark.top * height),
      width: Math.round(mark.width * width),
      height: Math.round(mark.height * height),
    });
    return Promise.all(
      marks.map((mark) => sharp(preview).extract(area(mark)).greyscale().threshold().raw().toBuffer()),
    );
  };
  const plain = await cuttings(vietnamese());
  expect(plain.map((pixels) => pixels.includes(0))).toEqual([true, true, true, true]);
  // Two letters that the font lacked would both be an empty box.
  const [other] = await cuttings(vietnamese().replace("Ẩ", "Ẫ"));
  expect(other.filter((pixel, index) => pixel !== plain[0][index]).length).toBeGreaterThan(20);
});

test("a long invoice runs over pages, and keeps its sums on the first", () => {
  const pages = layOutInvoice(
    readInvoice(Buffer.from(vietnamese({ items: 5000 }))),
    (text) => 5 * text.length,
  );
  expect(pages.length).toBeGreaterThan(5);
  expect(pages[0].map(({ text }) => text)).toContain("259,200 VND");
  expect(pages.at(-1).at(-1).text).toBe("And 4,700 more, in the original");
});

test.each([
  [
    "entities",
    `<!DOCTYPE Invoice [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>${ubl().replace("Kaffestugan", "&b;")}`,
    "invalid",
    /DOCTYPE/,
  ],
  ["deep nesting", `<Invoice>${"<a>".repeat(100_000)}`, "too_large", /64 levels/],
  ["too many elements", `<Invoice>${"<a/>".repeat(500_000)}</Invoice>`, "too_large", /500,000 elements/],
  ["half a file", cii().slice(0, 900), "invalid", /stops before its end/],
  ["two invoices", `<DLieu>${vietnamese()}${vietnamese()}</DLieu>`, "invalid", /2 invoices/],
  ["other XML", '<?xml version="1.0"?><Document/>', "invalid", /kind of XML file is not supported/],
  [
    "another program's invoice",
    "<Invoice><Sum>5</Sum></Invoice>",
    "invalid",
    /kind of XML file is not supported/,
  ],
])("refuses %s, and names the cause", async (_name, file, code, cause) => {
  expect((await prepare(file)).failure).toMatchObject({ code, detail: expect.stringMatching(cause) });
});

const published = join(sharedPhotos, "../e-invoices");

test.skipIf(!existsSync(published)).each([
  ["discounts.cii.xml", { total: "215.07", merchant: "Lieferant GmbH", tax: "21.30" }],
  ["discounts.ubl.xml", { total: "215.07", merchant: "Lieferant GmbH", tax: "21.30" }],
  ["therapy.pdf", { total: "380.00", merchant: "Physiotherapeutin", date: "2018-10-03" }],
])("reads the published %s, where ../shared/data is present", async (name, expected) => {
  expect(await read(readFileSync(join(published, name)))).toMatchObject(expected);
});
