import type { Size } from "../files/receipt-file";
import { cornersOf, cutOut, type GreyPicture, pointIn, type Strip, stretchContrast } from "./cut-out";
import type { OcrModels } from "./ocr-models";
import type { Place } from "./text-box";
import { isLong, mainDirection, traceLines } from "./trace-lines";

const FIRST_LOOK_PIXELS = 330_000;
const MOST_PIXELS = 1_300_000;
/** Heights of a line as the detector sees it. Below the least, it loses words and runs lines together. */
const LEAST_LINE_HEIGHT = 13;
const GOOD_LINE_HEIGHT = 22;
const CLOSE_LINE_HEIGHT = 32;

async function detect(
  models: OcrModels,
  picture: GreyPicture,
  region: Strip,
  scale: number,
): Promise<Strip[]> {
  const inBlocks = (side: number): number => 32 * Math.max(1, Math.ceil((side * scale) / 32 - 0.25));
  const size = { width: inBlocks(region.width), height: inBlocks(region.height) };
  const seen = { ...region, width: size.width / scale, height: size.height / scale };
  const chances = await models.detect(stretchContrast(cutOut(picture, seen, size)));
  return traceLines(chances, size.width).map(({ x, y, width, height, angle, sag }) => ({
    ...pointIn(seen, (x - size.width / 2) / scale, (y - size.height / 2) / scale),
    width: width / scale,
    height: height / scale,
    angle: angle + region.angle,
    sag: sag / scale,
  }));
}

function scaleFor(pixels: number, { width, height }: Strip): number {
  return Math.sqrt(pixels / (width * height));
}

export function usualHeight(lines: Size[]): number {
  const heights = (lines.some(isLong) ? lines.filter(isLong) : lines).map(({ height }) => height);
  return heights.sort((a, b) => a - b)[heights.length >> 1] ?? 0;
}

/** The part of the picture that holds the text, slanted as the text is. */
function cropAround(areas: Strip[]): Strip {
  const angle = mainDirection(areas.filter(isLong));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corners = areas.flatMap(cornersOf);
  const [xs, ys] = [
    corners.map(({ x, y }) => x * cos + y * sin),
    corners.map(({ x, y }) => y * cos - x * sin),
  ];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const [x, y, margin] = [(left + right) / 2, (top + bottom) / 2, 5 * usualHeight(areas)];
  const size = { width: right - left + margin, height: bottom - top + margin };
  return { x: x * cos - y * sin, y: x * sin + y * cos, ...size, angle, sag: 0 };
}

/** Small, slanted or sideways print gets a second look, cropped and turned level. */
export async function findTextAreas(models: OcrModels, picture: GreyPicture): Promise<Strip[]> {
  const { width, height } = picture;
  const whole = { x: width / 2, y: height / 2, width, height, angle: 0, sag: 0 };
  const scale = scaleFor(FIRST_LOOK_PIXELS, whole);
  const areas = await detect(models, picture, whole, scale);
  if (areas.filter(isLong).length < 3) return detect(models, picture, whole, scaleFor(MOST_PIXELS, whole));
  const [crop, lineHeight] = [cropAround(areas), usualHeight(areas)];
  if (lineHeight * scale >= LEAST_LINE_HEIGHT && Math.abs(crop.angle) < 0.2) return areas;
  return detect(models, picture, crop, Math.min(GOOD_LINE_HEIGHT / lineHeight, scaleFor(MOST_PIXELS, crop)));
}

/** A part of the page to look at closely, and the height in pixels of the lines that were first found. */
export interface CloseUp {
  place: Place;
  lineHeight: number;
}

export function findTextAreasIn(
  models: OcrModels,
  picture: GreyPicture,
  { place, lineHeight }: CloseUp,
): Promise<Strip[]> {
  const [x, y] = [
    (place.left + place.width / 2) * picture.width,
    (place.top + place.height / 2) * picture.height,
  ];
  // With a margin, so that no line at the edge is cut in two.
  const size = {
    width: place.width * picture.width + 4 * lineHeight,
    height: place.height * picture.height + 2 * lineHeight,
  };
  const region = { x, y, ...size, angle: 0, sag: 0 };
  return detect(
    models,
    picture,
    region,
    Math.min(CLOSE_LINE_HEIGHT / lineHeight, scaleFor(MOST_PIXELS, region)),
  );
}
