// Redraws the home-screen icons from app/icon.svg.
import { readFileSync } from "node:fs";
import sharp from "sharp";

const rounded = readFileSync("app/icon.svg", "utf8");
// Phones cut their own shape, so these fill the square. The mark stays within the middle 80%, which none cuts.
const square = rounded.replace(/ rx="\d+"/, "");

const ICONS: [file: string, svg: string, size: number][] = [
  ["public/icon-192.png", rounded, 192],
  ["public/icon-512.png", rounded, 512],
  ["public/icon-maskable-512.png", square, 512],
  ["app/apple-icon.png", square, 180],
];

for (const [file, svg, size] of ICONS) {
  await sharp(Buffer.from(svg)).resize(size).png({ compressionLevel: 9 }).toFile(file);
}
