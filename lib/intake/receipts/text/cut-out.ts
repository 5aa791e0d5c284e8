import type { Picture, Size } from "../files/receipt-file";
import type { Point } from "./text-box";

/** One byte a pixel. */
export interface GreyPicture extends Size {
  data: Uint8Array;
}

/** A strip of the picture by its centre, with y running down. */
export interface Strip extends Point, Size {
  /** The direction of its width, clockwise, in radians. */
  angle: number;
  /** How far its ends hang below its middle, where the paper curls. */
  sag: number;
}

const SAMPLING = 13;

/** The point at a distance from the area's centre, along it and across it. */
export function pointIn({ x, y, angle, width, sag }: Strip, along: number, across: number): Point {
  const down = across + sag * ((2 * along) / width) ** 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - down * sin, y: y + along * sin + down * cos };
}

export function toGrey({ data, width, height }: Picture): GreyPicture {
  const grey = new Uint8Array(width * height);
  for (let index = 0, at = 0; index < grey.length; index++, at += 3) {
    grey[index] = ((data[at] ?? 0) * 2 + (data[at + 1] ?? 0) * 5 + (data[at + 2] ?? 0)) >> 3;
  }
  return { data: grey, width, height };
}

export function cornersOf(area: Strip): Point[] {
  return [-0.5, 0.5].flatMap((along) =>
    [-0.5, 0.5].map((across) => pointIn(area, along * area.width, across * area.height)),
  );
}

function greyAt({ data, width, height }: GreyPicture, atX: number, atY: number): number {
  const x = Math.min(Math.max(atX - 0.5, 0), width - 1.001);
  const y = Math.min(Math.max(atY - 0.5, 0), height - 1.001);
  const right = x - (x | 0);
  const index = (y | 0) * width + (x | 0);
  const upper = (data[index] ?? 0) * (1 - right) + (data[index + 1] ?? 0) * right;
  const lower = (data[index + width] ?? 0) * (1 - right) + (data[index + width + 1] ?? 0) * right;
  return upper + (lower - upper) * (y - (y | 0));
}

/** The area as a flat, level picture of the given size. */
export function cutOut(picture: GreyPicture, area: Strip, { width, height }: Size): GreyPicture {
  // Where the picture shrinks, several samples make a pixel, or thin strokes would fall between them.
  const samples = Math.min(3, Math.max(1, Math.round(area.height / height - 0.1)));
  const step = area.height / height / samples;
  const [stepX, stepY] = [-Math.sin(area.angle) * step, Math.cos(area.angle) * step];
  const data = new Uint8Array(width * height);
  const sums = new Float32Array(height);
  for (let column = 0; column < width; column++) {
    sums.fill(0);
    for (let part = 0.5; part < samples; part++) {
      const along = ((column + part / samples) / width - 0.5) * area.width;
      let { x, y } = pointIn(area, along, (step - area.height) / 2);
      for (let row = 0; row < height; row++) {
        for (let sample = 0; sample < samples; sample++, x += stepX, y += stepY) {
          sums[row] = (sums[row] ?? 0) + greyAt(picture, x, y);
        }
      }
    }
    for (let row = 0; row < height; row++) data[row * width + column] = (sums[row] ?? 0) / samples ** 2;
  }
  return { data, width, height };
}

/** Makes the ink black and the paper white, however faded the print or dim the light. */
export function stretchContrast({ data, width, height }: GreyPicture): GreyPicture {
  const counts = new Uint32Array(256);
  for (let index = 0; index < data.length; index += SAMPLING) {
    const grey = data[index] ?? 0;
    counts[grey] = (counts[grey] ?? 0) + SAMPLING;
  }
  const [dark = 0, light = 255] = [0.01, 0.97].map((share) => {
    let [grey, left] = [0, share * data.length - (counts[0] ?? 0)];
    while (left >= 0 && grey < 255) left -= counts[++grey] ?? 0;
    return grey;
  });
  const gain = 255 / Math.max(40, light - dark);
  const greys = new Uint8ClampedArray(256);
  for (let grey = 0; grey < 256; grey++) greys[grey] = 255 - (light - grey) * gain;
  const stretched = new Uint8Array(data.length);
  for (let index = 0; index < data.length; index++) stretched[index] = greys[data[index] ?? 0] ?? 0;
  return { data: stretched, width, height };
}
