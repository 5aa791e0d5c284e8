import { degrees, PDFDocument, rgb } from "pdf-lib";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import {
  configureReceiptWorker,
  prepareReceipt,
  readReceipt,
  stopReceiptWorkers,
} from "@/lib/intake/receipts/client";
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

test("reads a small, steeply slanted receipt on a large table", async () => {
  const { layout, expected } = samples["US bill with a tip"];
  const slanted = await (await photographed(layout, 35)).toBuffer();
  const photo = sharp(slanted).extend({
    top: 500,
    bottom: 500,
    left: 500,
    right: 500,
    background: "#6b5b4a",
  });
  expect(await read(await photo.jpeg().toBuffer())).toMatchObject(expected);
});

/** The value is printed in red, so that it can be found in the preview. */
async function expectMarkOn(file: Uint8Array, field: string, page = 1) {
  const [{ marks }, { previews }] = await Promise.all([read(file), prepareReceipt(file)]);
  const mark = marks.find((other) => other.field === field);
  expect(mark.page).toBe(page);
  const { data, info } = await sharp(previews[page - 1])
    .raw()
    .toBuffer({ resolveWithObject: true });
  const red = [];
  for (let at = 0; at < data.length; at += info.channels) {
    const pixel = at / info.channels;
    if (data[at] - data[at + 1] > 90)
      red.push([(pixel % info.width) / info.width, pixel / info.width / info.height]);
  }
  const inside = red.filter(
    ([x, y]) => x >= mark.left && x <= mark.left + mark.width && y >= mark.top && y <= mark.top + mark.height,
  );
  expect(inside.length / red.length).toBeGreaterThan(0.95);
  expect(mark.width * mark.height).toBeLessThan(0.02);
}

test("marks the total where the preview shows it, on a photo that lies on its side", async () => {
  const photo = await photographed(samples["US bill with a tip"].layout, 110, { red: "$64.45" });
  await expectMarkOn(await photo.jpeg().toBuffer(), "total");
});

test("marks the total on the last page of a PDF that is cropped and turned", async () => {
  const pdf = await PDFDocument.load(await textPdf("Fenwick Ltd\nParcels | 60.00\nPallets | 40.00", "Total"));
  const page = pdf.getPage(1);
  page.drawText("100.00", { x: 300, y: 790, size: 10, color: rgb(1, 0, 0) });
  page.setCropBox(20, 400, 500, 430);
  page.setRotation(degrees(90));
  await expectMarkOn(await pdf.save(), "total", 2);
});

test("reads amounts with no decimals", async () => {
  const image = await printed(samples["Vietnamese receipt"].layout).png().toBuffer();
  expect(await read(image)).toMatchObject({ total: "185000", date: "2026-09-08", currency: "VND" });
});

test("keeps the accents of a Vietnamese name", async () => {
  const layout = "Phở Thìn Bờ Hồ\nSố 8 Phố Huế, Hà Nội\nThu ngân: Lan\nTổng cộng | 65.000\nTiền mặt | 65.000";
  const photo = await photographed(layout, 3, { font: "DejaVu Sans" });
  expect(await read(await photo.jpeg().toBuffer())).toMatchObject({
    merchant: "Phở Thìn Bờ Hồ",
    total: "65000",
  });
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
