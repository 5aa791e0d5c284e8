import sharp, { type Sharp } from "sharp";
import { type Picture, type Size, scaled } from "./receipt-file";

// No file is decoded twice, so a cache would only hold memory.
sharp.cache(false);

export async function toPicture(image: Sharp, size: Size, scale = 1): Promise<Picture> {
  const { data, info } = await image
    .resize({ ...scaled(size, Math.min(1, scale)), fit: "fill" })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export function fromPixels({ data, width, height }: Picture, channels: 3 | 4 = 3): Sharp {
  return sharp(data, { raw: { width, height, channels } });
}
