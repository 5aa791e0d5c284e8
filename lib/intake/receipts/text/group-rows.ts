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
}

/** One printed line, from left to right, on a page that has been turned level. */
export type Row = TextBox[];

/** The direction in which most of the text runs. Long runs show it best. */
function pageAngle(boxes: TextBox[]): number {
  const mean = Math.atan2(
    boxes.reduce((sum, { angle, width }) => sum + Math.sin(angle) * width, 0),
    boxes.reduce((sum, { angle, width }) => sum + Math.cos(angle) * width, 0),
  );
  const turns = boxes
    .filter(({ width, height }) => width > 4 * height)
    .map(({ angle }) => Math.atan2(Math.sin(angle - mean), Math.cos(angle - mean)))
    .sort((a, b) => a - b);
  return mean + (turns[turns.length >> 1] ?? 0);
}

function sharesColumn(a: TextBox, b: TextBox): boolean {
  const overlap = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  return overlap > Math.min(a.width, b.width) / 2;
}

export function groupRows(boxes: TextBox[]): Row[] {
  const angle = pageAngle(boxes);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const level = boxes
    // Watermarks and notes up the margin run across the rows.
    .filter((box) => box.text !== "" && Math.cos(box.angle - angle) > 0.85)
    .map((box) => ({ ...box, x: box.x * cos + box.y * sin, y: box.y * cos - box.x * sin }))
    .sort((a, b) => a.y - b.y);

  const rows: Row[] = [];
  for (const box of level) {
    const row = rows.at(-1);
    const middle = row ? row.reduce((sum, { y }) => sum + y, 0) / row.length : 0;
    const reach = 0.6 * Math.min(box.height, Math.max(...(row ?? []).map(({ height }) => height)));
    if (row && box.y - middle < reach && !row.some((other) => sharesColumn(box, other))) row.push(box);
    else rows.push([box]);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x));
}
