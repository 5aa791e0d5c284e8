import type { TextBox } from "./text-box";

const STEPS = 6;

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

/** The slope of the print at a point, from the runs around it. */
function slopeAt(guides: TextBox[], x: number, y: number): number {
  let [sum, weights] = [0, 1e-9];
  for (const guide of guides) {
    const beside = Math.max(0, Math.abs(guide.x - x) - guide.width / 2) / (4 * guide.height);
    const apart = (guide.y - y) / (2.5 * guide.height);
    const weight = Math.min(10, guide.width / guide.height) ** 2 / (1 + beside ** 2 + apart ** 2) ** 2;
    sum += weight * Math.tan(guide.angle);
    weights += weight;
  }
  return sum / weights;
}

/** Moves the boxes to where they would be on level, flat paper, by following the print to the middle of the page. */
export function flattenPage(boxes: TextBox[]): TextBox[] {
  const angle = pageAngle(boxes);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const level = boxes
    // Watermarks and notes up the margin run across the rows.
    .filter((box) => Math.cos(box.angle - angle) > 0.85)
    .map((box) => ({
      ...box,
      x: box.x * cos + box.y * sin,
      y: box.y * cos - box.x * sin,
      angle: box.angle - angle,
    }));
  // A PDF's own text is flat already.
  const guides = level.filter(
    (box) => box.confidence < 1 && box.width > 2.5 * box.height && Math.cos(box.angle) > 0.97,
  );
  const middle = level.reduce((sum, { x }) => sum + x, 0) / level.length;
  return level.map((box) => {
    const step = (middle - box.x) / STEPS;
    let { y } = box;
    for (let index = 0.5; index < STEPS; index++) y += step * slopeAt(guides, box.x + index * step, y);
    return { ...box, y };
  });
}
