import type { Mark } from "../protocol";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle in fractions of the page, as its preview shows it. */
export type Place = Omit<Mark, "field" | "page">;

/** Writing whose letters the main model lacks. */
export type Script = "japanese" | "vietnamese";

/** A run of text by its centre, with y running down the page. */
export interface TextBox {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
  /** The direction of writing, clockwise, in radians. */
  angle: number;
  confidence: number;
  /** It stays as it is when the page is flattened. */
  place: Place;
}

export function isWithin(region: Place, { place }: { place: Place }): boolean {
  const [x, y] = [place.left + place.width / 2 - region.left, place.top + place.height / 2 - region.top];
  return x >= 0 && x <= region.width && y >= 0 && y <= region.height;
}

export function placeAround(points: Point[], page: { width: number; height: number }): Place {
  const within = (share: number): number => Math.min(1, Math.max(0, share));
  const [xs, ys] = [
    points.map(({ x }) => within(x / page.width)),
    points.map(({ y }) => within(y / page.height)),
  ];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}
