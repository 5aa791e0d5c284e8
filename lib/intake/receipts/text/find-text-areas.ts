import { type DetectionService, Image } from "paddleocr";
import type { Picture, Size } from "../files/receipt-file";
import { fromPixels, toPicture } from "../files/to-picture";

interface Point {
  x: number;
  y: number;
}

/** The corners of a run of text, clockwise from its top left. */
export type Area = [Point, Point, Point, Point];

interface Region extends Size {
  left: number;
  top: number;
}

const DETECTION_PIXELS = 900_000;

export function sizeOf([topLeft, topRight, , bottomLeft]: Area): Size {
  return {
    width: Math.hypot(topRight.x - topLeft.x, topRight.y - topLeft.y),
    height: Math.hypot(bottomLeft.x - topLeft.x, bottomLeft.y - topLeft.y),
  };
}

async function detect(detector: DetectionService, picture: Picture, region: Region): Promise<Area[]> {
  const scale = Math.sqrt(DETECTION_PIXELS / (region.width * region.height));
  const { width, height, data } = await toPicture(fromPixels(picture).extract(region), region, scale);
  const maxSideLength = Math.max(width, height);
  const boxes = await detector.run(new Image(width, height, 3, data), { maxSideLength });
  const toPage = ({ x, y }: Point): Point => ({
    x: region.left + (x * region.width) / width,
    y: region.top + (y * region.height) / height,
  });
  return boxes.flatMap(({ points }) => (points ? [points.map(toPage) as Area] : []));
}

function regionAround(areas: Area[], page: Size): Region {
  const margin = Math.max(page.width, page.height) / 40;
  const [xs, ys] = [areas.flat().map(({ x }) => x), areas.flat().map(({ y }) => y)];
  const left = Math.floor(Math.max(0, Math.min(...xs) - margin));
  const top = Math.floor(Math.max(0, Math.min(...ys) - margin));
  const right = Math.ceil(Math.min(page.width, Math.max(...xs) + margin));
  const bottom = Math.ceil(Math.min(page.height, Math.max(...ys) + margin));
  return { left, top, width: right - left, height: bottom - top };
}

export async function findTextAreas(detector: DetectionService, picture: Picture): Promise<Area[]> {
  const { width, height } = picture;
  const areas = await detect(detector, picture, { left: 0, top: 0, width, height });
  if (areas.length === 0 || width * height < 2 * DETECTION_PIXELS) return areas;
  // A small receipt on a large table or scanner bed gets a closer look.
  const region = regionAround(areas, picture);
  return region.width * region.height < 0.4 * width * height ? detect(detector, picture, region) : areas;
}
