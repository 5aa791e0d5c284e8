import type { Size } from "../files/receipt-file";
import { lengthOf } from "./choose-lines";
import { cornersOf, cutOut, type GreyPicture, pointIn, type Strip, stretchContrast } from "./cut-out";
import type { OcrModels } from "./ocr-models";
import { isLong, mainDirection, traceLines, turnedOver } from "./trace-lines";

const FIRST_LOOK_PIXELS = 500_000;
const MOST_PIXELS = 1_300_000;
const LEAST_LINES = 3;
const MOST_LOOKS = 3;
const MOST_SLANT = 0.12;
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
  const angle = mainDirection(areas.some(isLong) ? areas.filter(isLong) : areas);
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

/** The detector joins steep lines across their rows. A picture that seems so is also tried an eighth of a turn round. */
async function lookFirst(
  models: OcrModels,
  picture: GreyPicture,
  whole: Strip,
  scale: number,
): Promise<Strip[]> {
  const areas = await detect(models, picture, whole, scale);
  const long = areas.filter(isLong);
  if (long.length >= LEAST_LINES && Math.abs(Math.sin(2 * mainDirection(long))) < 0.4) return areas;
  const side = Math.max(whole.width, whole.height);
  const square = { ...whole, width: side, height: side, angle: Math.PI / 4 };
  const turned = await detect(models, picture, square, Math.min(scale, scaleFor(MOST_PIXELS, square)));
  const lengthIn = (all: Strip[]): number =>
    all.filter(isLong).reduce((sum, area) => sum + lengthOf(area), 0);
  return lengthIn(turned) > lengthIn(areas) ? turned : areas;
}

/** Small, slanted or sideways print is looked at again, cropped and turned level, until it is seen well. */
export async function findTextAreas(models: OcrModels, picture: GreyPicture): Promise<Strip[]> {
  const { width, height } = picture;
  let region = { x: width / 2, y: height / 2, width, height, angle: 0, sag: 0 };
  let scale = scaleFor(FIRST_LOOK_PIXELS, region);
  for (let look = 1; ; look++) {
    const areas = await (look === 1 ? lookFirst : detect)(models, picture, region, scale);
    const isScant = areas.filter(isLong).length < LEAST_LINES;
    if (look === MOST_LOOKS || (isScant && look > 1)) return areas;
    if (isScant) {
      scale = scaleFor(MOST_PIXELS, region);
      continue;
    }
    const [crop, lineHeight] = [cropAround(areas), usualHeight(areas)];
    const isLevel = Math.abs(Math.sin(crop.angle - region.angle)) < MOST_SLANT;
    const isWhole = areas.every(
      ({ x, y }) =>
        Math.abs((y - region.y) * Math.cos(region.angle) - (x - region.x) * Math.sin(region.angle)) <
        region.height / 2 - 1.5 * lineHeight,
    );
    if (isLevel && (look > 1 ? isWhole : lineHeight * scale >= LEAST_LINE_HEIGHT)) return areas;
    // A poor look misses lines, so the next one takes in more than it found.
    region = { ...crop, width: 1.2 * crop.width, height: 1.3 * crop.height };
    scale = Math.min(GOOD_LINE_HEIGHT / lineHeight, scaleFor(MOST_PIXELS, region));
  }
}

/** The lines around those that were first found, from closer up and facing the same way. */
export async function findTextAreasAround(
  models: OcrModels,
  picture: GreyPicture,
  areas: Strip[],
): Promise<Strip[]> {
  const crop = cropAround(areas);
  const scale = Math.min(CLOSE_LINE_HEIGHT / usualHeight(areas), scaleFor(MOST_PIXELS, crop));
  const facing = areas[0]?.angle ?? 0;
  return (await detect(models, picture, crop, scale)).map((area) =>
    Math.cos(area.angle - facing) < 0 ? turnedOver(area) : area,
  );
}
