import assert from "node:assert/strict";
import { unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { makeStatement } from "../support/make-statement";
import { seconds } from "./measure";
import { peakMbDuring } from "./memory";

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

const INPUTS = [
  ["a workbook that unzips to 500 MB", "/statements/preview", zipBomb],
  ["a PNG of 256 megapixels", "/receipts", imageBomb],
  ["a file of 25 MB", "/receipts", () => upload(Buffer.alloc(25 * MB))],
  ["JSON nested 900,000 deep", "/requests", () => "[".repeat(900_000) + "]".repeat(900_000)],
];

/** How long each refusal takes, and the server's peak memory against what it held just before. */
export async function measureRefusals({ product, credentials }) {
  const rows = [];
  for (const [name, path, make] of INPUTS) {
    const body = await make();
    const baseline = await peakMbDuring(product.pid(), async () => undefined);
    const work = `Refusing ${name}`;
    const ours = await peakMbDuring(product.pid(), async () => {
      const taken = await seconds(async () => {
        const { status } = await product.api(credentials.employee.token, "POST", path, body);
        assert([400, 413, 422].includes(status), `${name}: ${status}`);
      });
      rows.push({ work, unit: "seconds", ours: taken });
    });
    rows.push({ work, unit: "peak MB", ours, baseline, ratio: ours / baseline, against: "itself before" });
  }
  return rows;
}
