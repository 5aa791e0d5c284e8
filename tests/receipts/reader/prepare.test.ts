import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { PDFDocument, PDFHexString } from "pdf-lib";
import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { configureReceiptWorker, prepareReceipt, stopReceiptWorkers } from "@/lib/intake/receipts/client";
import { MAX_PDF_PAGES, MAX_RECEIPT_BYTES } from "@/lib/intake/receipts/limits";
import { sharedPhotos, textPdf, worker } from "./make-files";

configureReceiptWorker(worker);
afterAll(stopReceiptWorkers);

const plainImage = (width: number, height: number, background = "white") =>
  sharp({ create: { width, height, channels: 4, background } });

const noise = () =>
  sharp({
    create: { width: 300, height: 300, channels: 3, background: "white", noise: { type: "gaussian" } },
  });

async function firstPreview(bytes: Uint8Array) {
  return sharp((await prepareReceipt(bytes)).previews[0]);
}

async function pixelAt(image, left: number, top: number) {
  return [...(await image.clone().extract({ left, top, width: 1, height: 1 }).raw().toBuffer())];
}

test.each(["jpeg", "png", "webp"] as const)(
  "a %s image is known by content and previewed",
  async (format) => {
    const { previews, ...facts } = await prepareReceipt(await plainImage(2400, 3200)[format]().toBuffer());
    expect(facts).toEqual({ mediaType: `image/${format}`, pageCount: 1 });
    expect(await sharp(previews[0]).metadata()).toMatchObject({ format: "webp", width: 1200, height: 1600 });
  },
);

test("a long till roll keeps its width", async () => {
  const preview = await firstPreview(await plainImage(600, 5000).png().toBuffer());
  expect(await preview.metadata()).toMatchObject({ width: 600, height: 5000 });
});

test("a transparent grey image is shown on white", async () => {
  const preview = await firstPreview(await plainImage(50, 50, "#0000").toColourspace("b-w").png().toBuffer());
  expect(Math.min(...(await pixelAt(preview, 5, 5)))).toBeGreaterThan(245);
});

test("a preview is upright and has lost the photo's location", async () => {
  const photo = await plainImage(300, 200)
    .extend({ left: 100, background: "black" })
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } })
    .jpeg()
    .toBuffer();
  expect(await sharp(photo).metadata()).toMatchObject({ orientation: 6, exif: expect.any(Buffer) });

  const preview = await firstPreview(photo);
  const { width, height, exif, xmp, iptc } = await preview.metadata();
  expect({ width, height, exif, xmp, iptc }).toEqual({ width: 200, height: 400 });
  expect((await pixelAt(preview, 100, 20))[0]).toBeLessThan(20);
  expect((await pixelAt(preview, 100, 380))[0]).toBeGreaterThan(235);
});

test("a PDF has a preview for each of its first ten pages", async () => {
  const { previews, ...facts } = await prepareReceipt(await textPdf(...Array(12).fill("Invoice")));
  expect(facts).toEqual({ mediaType: "application/pdf", pageCount: 12 });
  expect(previews).toHaveLength(10);
  expect(await sharp(previews[0]).metadata()).toMatchObject({ height: 1600 });
  expect((await sharp(previews[0]).stats()).channels[0]?.min).toBeLessThan(100);
});

test("an iPhone's HEIC is previewed, and refused when cut short", async ({ skip }) => {
  skip(!existsSync(sharedPhotos), "../shared/data/photos is absent");
  const photo = readFileSync(join(sharedPhotos, "iphone_13_pro_max.heic"));
  const { mediaType, previews } = await prepareReceipt(photo);
  const { format, width, height, exif } = await sharp(previews[0]).metadata();
  expect({ mediaType, format, exif }).toEqual({ mediaType: "image/heic", format: "webp" });
  expect(Math.max(width, height)).toBe(1600);
  await expect(prepareReceipt(photo.subarray(0, 100_000))).rejects.toThrow(/HEIC photo is damaged/);

  // Each `ispe` box states the size of a picture or a tile.
  for (let at = photo.indexOf("ispe"); at > 0; at = photo.indexOf("ispe", at + 1)) {
    if (photo.readUInt32BE(at + 8) < 3000) continue;
    for (const offset of [8, 12]) photo.writeUInt32BE(9000, at + offset);
  }
  await expect(prepareReceipt(photo)).rejects.toThrow("81 megapixels. The most is 65.");
});

describe("a refusal names its cause", () => {
  const firstHalf = (bytes: Uint8Array) => bytes.subarray(0, bytes.length >> 1);

  async function encryptedPdf() {
    const pdf = await PDFDocument.load(await textPdf("Invoice"));
    const key = PDFHexString.of("5a".repeat(32));
    const lock = pdf.context.obj({ Filter: "Standard", V: 1, R: 2, P: -44, O: key, U: key });
    pdf.context.trailerInfo.Encrypt = pdf.context.register(lock);
    return pdf.save({ useObjectStreams: false });
  }

  async function pngThatClaims(side: number) {
    const png = await plainImage(8, 8).png().toBuffer();
    png.writeUInt32BE(side, 16);
    png.writeUInt32BE(side, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    return png;
  }

  const longPdf = () => textPdf(...Array(MAX_PDF_PAGES + 1).fill("Page"));
  const hollowHeic = () => Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic".padEnd(200, "\0"), "latin1");

  test.each([
    ["an empty file", () => new Uint8Array(), "invalid", /empty/],
    ["a file over the size limit", () => new Uint8Array(MAX_RECEIPT_BYTES + 1), "too_large", /20 MB/],
    ["text", () => Buffer.from("Total 12.00"), "invalid", /not supported/],
    ["an SVG", () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), "invalid", /not supported/],
    ["a GIF", () => plainImage(8, 8).gif().toBuffer(), "invalid", /GIF files are not supported/],
    ["half a JPEG", async () => firstHalf(await noise().jpeg().toBuffer()), "invalid", /damaged/],
    ["half a PNG", async () => firstHalf(await noise().png().toBuffer()), "invalid", /damaged/],
    ["half a WebP", async () => firstHalf(await noise().webp().toBuffer()), "invalid", /damaged/],
    ["half a PDF", async () => firstHalf(await textPdf("Invoice")), "invalid", /PDF is damaged/],
    ["a HEIC with no picture", hollowHeic, "invalid", /HEIC photo is damaged/],
    ["an encrypted PDF", encryptedPdf, "invalid", /encrypted/],
    ["too many pages", longPdf, "too_large", /201 pages/],
    ["too many pixels", () => pngThatClaims(30_000), "too_large", /900 megapixels/],
  ])("for %s", async (_name, makeFile, code, cause) => {
    const refusal = { code, message: expect.stringMatching(cause) };
    await expect(prepareReceipt(await makeFile())).rejects.toMatchObject(refusal);
  });
});
