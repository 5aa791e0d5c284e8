import { degrees, PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { configureReceiptWorker, readReceipt, stopReceiptWorkers } from "@/lib/intake/receipts/client";
import { photographed, printed, scannedPdf, textPdf, worker } from "./make-files";
import { samples } from "./samples";

configureReceiptWorker(worker);
afterAll(stopReceiptWorkers);

const read = (bytes: Uint8Array) => readReceipt(bytes, { today: "2026-12-31" });

test.each(["German invoice", "French invoice"] as const)("reads a %s from a PDF's text", async (name) => {
  expect(await read(await textPdf(samples[name].layout))).toMatchObject(samples[name].expected);
});

test("reads a PDF whose total is on its last page", async () => {
  const pdf = await textPdf(
    "Fenwick Couriers Ltd\nInvoice date | 6 July 2026\nParcels | £60.00\nTotal carried forward | £60.00",
    "Pallets | £40.00\nSubtotal | £100.00\nVAT | £20.00\nTotal | £120.00",
  );
  expect(await read(pdf)).toMatchObject(samples["British invoice that is already paid"].expected);
});

test("reads a PDF whose text is drawn sideways", async () => {
  const { layout, expected } = samples["Dutch invoice"];
  const pdf = await PDFDocument.create();
  for (const page of await pdf.embedPdf(await textPdf(layout))) {
    pdf.addPage([842, 595]).drawPage(page, { x: 842, rotate: degrees(90) });
  }
  expect(await read(await pdf.save())).toMatchObject(expected);
});

test("reads a scanned PDF by OCR", async () => {
  const { layout, expected } = samples["Italian receipt"];
  expect(await read(await scannedPdf(layout))).toMatchObject(expected);
});

test("reads a skewed photo that is upright only by its EXIF tag", async () => {
  const { layout, expected } = samples["US bill with a tip"];
  const photo = (await photographed(layout, 6)).rotate(-90).withMetadata({ orientation: 6 });
  expect(await read(await photo.jpeg().toBuffer())).toMatchObject(expected);
});

test.each([90, 180])("reads a photo that is turned by %i degrees with no tag", async (turn) => {
  const { layout, expected } = samples["Spanish invoice"];
  const { total, date } = expected;
  expect(await read(await (await photographed(layout, turn - 3)).jpeg().toBuffer())).toMatchObject({
    total,
    date,
  });
});

test("reads amounts with no decimals", async () => {
  const image = await printed(samples["Vietnamese receipt"].layout).png().toBuffer();
  expect(await read(image)).toMatchObject({ total: "185000", date: "2026-09-08", currency: "VND" });
});

test("offers nothing for a picture with no text", async () => {
  const wall = sharp({ create: { width: 200, height: 200, channels: 3, background: "tan" } });
  expect(Object.values(await read(await wall.png().toBuffer()))).toEqual([
    null,
    null,
    null,
    null,
    null,
    [],
    [],
  ]);
});
