import { unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { makeStatement } from "./make-statement";

const MB = 1024 * 1024;

function upload(bytes) {
  const form = new FormData();
  form.set("file", new Blob([bytes]));
  return form;
}

async function zipBomb() {
  const parts = unzipSync(await makeStatement("xlsx", 1));
  const sheet = Object.keys(parts).find((path) => /worksheets\/[^/]+\.xml$/.test(path));
  return upload(zipSync({ ...parts, [sheet]: Buffer.alloc(500 * MB, " ") }, { level: 1 }));
}

async function imageBomb() {
  const create = { width: 16_000, height: 16_000, channels: 3, background: "white" };
  return upload(await sharp({ create }).png().toBuffer());
}

/** Input past the limits: what it is, where it is posted, and how to make it. */
export const BOMBS = [
  ["a workbook that unzips to 500 MB", "/statements/preview", zipBomb],
  ["a PNG of 256 megapixels", "/receipts", imageBomb],
  ["a file of 25 MB", "/receipts", () => upload(Buffer.alloc(25 * MB))],
  ["JSON nested 900,000 deep", "/requests", () => "[".repeat(900_000) + "]".repeat(900_000)],
];
