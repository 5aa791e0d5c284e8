import { alignAmounts } from "./align-amounts";
import { flattenPage } from "./flatten-page";
import type { TextBox } from "./text-box";

/** One printed line, from left to right, on a page that has been flattened. */
export type Row = (TextBox & { page: number })[];

function sharesColumn(a: TextBox, b: TextBox): boolean {
  const overlap = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  return overlap > Math.min(a.width, b.width) / 2;
}

function middleOf(row: Row): number {
  return row.reduce((sum, { y }) => sum + y, 0) / row.length;
}

/** The boxes that are most nearly level are joined first, so that an amount goes to the nearer of two labels. */
export function groupRows(boxes: TextBox[], page: number, align = alignAmounts): Row[] {
  const flat = align(flattenPage(boxes))
    .filter(({ text }) => text !== "")
    .map((box) => ({ ...box, page }))
    .sort((a, b) => a.y - b.y);
  const rowOf = new Map(flat.map((box) => [box, [box]]));
  const pairs = flat.flatMap((a, index) =>
    flat
      .slice(index + 1, index + 12)
      .flatMap((b) => (b.y - a.y < 0.6 * Math.min(a.height, b.height) ? [{ a, b }] : [])),
  );
  for (const { a, b } of pairs.sort((p, q) => p.b.y - p.a.y - (q.b.y - q.a.y))) {
    const [one = [], other = []] = [rowOf.get(a), rowOf.get(b)];
    const isNear = Math.abs(middleOf(one) - middleOf(other)) < 0.6 * Math.min(a.height, b.height);
    if (one === other || !isNear || one.some((box) => other.some((next) => sharesColumn(box, next))))
      continue;
    one.push(...other);
    for (const box of other) rowOf.set(box, one);
  }
  return [...new Set(rowOf.values())]
    .sort((a, b) => middleOf(a) - middleOf(b))
    .map((row) => row.sort((a, b) => a.x - b.x));
}
