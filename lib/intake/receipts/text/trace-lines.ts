import type { Size } from "../files/receipt-file";
import type { Strip } from "./cut-out";
import type { Point } from "./text-box";

const LEAST_PIXEL_CHANCE = 0.3;
const LEAST_LINE_CHANCE = 0.55;
const LEAST_PIXELS = 12;
const SAMPLING = 3;
const MOST_LINES = 1000;
/** The detector was taught to mark a line's core, which this ratio of area to outline grows back. */
const GROWTH = 1.7;

function meanOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0) / items.length;
}

/** The pixels that touch the first, or touch those that do. They are taken out of `isFree`. */
function takePatch(isFree: Uint8Array, width: number, first: number, queue: Int32Array): Int32Array {
  let count = 1;
  queue[0] = first;
  isFree[first] = 0;
  for (let done = 0; done < count; done++) {
    const index = queue[done] ?? 0;
    const column = index % width;
    for (let side = column > 0 ? 0 : 1; side < (column < width - 1 ? 4 : 3); side++) {
      const next = index + (side === 0 ? -1 : side === 1 ? -width : side === 2 ? width : 1);
      if (next < 0 || next >= isFree.length || !isFree[next]) continue;
      isFree[next] = 0;
      queue[count++] = next;
    }
  }
  return queue.subarray(0, count);
}

/** The patches of touching pixels that are likely to be text. One pixel in a few shows a patch's shape well enough. */
function findPatches(chances: Float32Array, width: number): Point[][] {
  const isFree = new Uint8Array(chances.length);
  for (let index = 0; index < chances.length; index++)
    if ((chances[index] ?? 0) > LEAST_PIXEL_CHANCE) isFree[index] = 1;
  const queue = new Int32Array(chances.length);
  const patches: Point[][] = [];
  for (
    let first = isFree.indexOf(1);
    first >= 0 && patches.length < MOST_LINES;
    first = isFree.indexOf(1, first)
  ) {
    const pixels = takePatch(isFree, width, first, queue);
    const points: Point[] = [];
    let sum = 0;
    for (let at = 0; at < pixels.length; at++) {
      const index = pixels[at] ?? 0;
      const x = index % width;
      const y = (index - x) / width;
      sum += chances[index] ?? 0;
      if ((x + y) % SAMPLING === 0) points.push({ x: x + 0.5, y: y + 0.5 });
    }
    if (pixels.length >= LEAST_PIXELS && sum / pixels.length > LEAST_LINE_CHANCE) patches.push(points);
  }
  return patches;
}

/** The strip that covers a patch, in the patch's own direction unless one is given. */
function fitArea(patch: Point[], direction?: number): Strip {
  const [midX, midY] = [meanOf(patch, ({ x }) => x), meanOf(patch, ({ y }) => y)];
  const angle =
    direction ??
    Math.atan2(
      meanOf(patch, ({ x, y }) => 2 * (x - midX) * (y - midY)),
      meanOf(patch, ({ x, y }) => (x - midX) ** 2 - (y - midY) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const along = ({ x, y }: Point): number => (x - midX) * cos + (y - midY) * sin;
  const across = ({ x, y }: Point): number => (y - midY) * cos - (x - midX) * sin;
  const start = patch.reduce((least, point) => Math.min(least, along(point)), 0);
  const end = patch.reduce((most, point) => Math.max(most, along(point)), 0);
  const [length, middle] = [end - start + 1, (start + end) / 2];
  const thickness = (SAMPLING * patch.length) / length + 1.5;
  const margin = (GROWTH * length * thickness) / (length + thickness);

  // The parabola that fits the patch best.
  const spread = meanOf(patch, (point) => (along(point) - middle) ** 2);
  const bow = (point: Point): number => (along(point) - middle) ** 2 - spread;
  const bend =
    length > 8 * thickness
      ? meanOf(patch, (point) => bow(point) * across(point)) / meanOf(patch, (point) => bow(point) ** 2)
      : 0;
  return {
    x: midX + middle * cos + bend * spread * sin,
    y: midY + middle * sin - bend * spread * cos,
    width: length + margin,
    height: thickness + margin,
    angle,
    sag: bend * ((length + margin) / 2) ** 2,
  };
}

export function isLong({ width, height }: Size): boolean {
  return width > 2.5 * height;
}

/** The direction of most of the text, give or take half a turn. */
export function mainDirection(areas: Strip[], weigh = ({ width }: Strip): number => width): number {
  const sum = (part: (angle: number) => number): number =>
    areas.reduce((total, area) => total + part(2 * area.angle) * weigh(area), 0);
  return Math.atan2(sum(Math.sin), sum(Math.cos)) / 2;
}

export function turnedOver(area: Strip): Strip {
  return { ...area, angle: area.angle + Math.PI, sag: -area.sag };
}

/** The lines of text in the detector's answer, each with its own slant and curve, all facing one way. */
export function traceLines(chances: Float32Array, width: number): Strip[] {
  const fits = findPatches(chances, width)
    .filter((patch) => patch.length > 2)
    .map((patch) => ({ patch, area: fitArea(patch) }));
  const long = fits.map(({ area }) => area).filter(isLong);
  const direction = mainDirection(long);
  return fits.map(({ patch, area }) => {
    // A short word shows no direction of its own, so it takes that of its neighbours.
    const nearness = ({ x, y, width }: Strip): number => width / (1 + (x - area.x) ** 2 + (y - area.y) ** 2);
    const fitted = isLong(area) ? area : fitArea(patch, mainDirection(long, nearness));
    return Math.cos(fitted.angle - direction) < 0 ? turnedOver(fitted) : fitted;
  });
}
