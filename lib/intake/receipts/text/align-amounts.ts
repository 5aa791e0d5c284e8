import type { TextBox } from "./text-box";

export const AMOUNT = /^\W{0,2}\d[\d.,]*[.,]\d\d\d?\W?( ?\w)?$|^\W?[¥￥]\d+\W?$|^\$?\.\d\d$/;
/** The shifts that are tried, in line heights. */
const SHIFTS = Array.from({ length: 31 }, (_, index) => (index - 15) / 10);
/** Costs, where an amount that is left with no label costs 1. */
const SHIFT_COST = 0.1;
const CHANGE_COST = 1.6;

/** The cheapest shifts for the amounts so far that end in this one. */
interface Path {
  shift: number;
  shifts: number[];
  cost: number;
}

function isLeftOf(box: TextBox, amount: TextBox): boolean {
  return box.x + box.width / 2 < amount.x;
}

/**
 * Blank paper shows no slope, so a crease in it can lift the column of amounts by a line. This finds the smooth
 * shift of that column that leaves the fewest amounts without a label.
 */
export function alignAmounts(boxes: TextBox[]): TextBox[] {
  const all = boxes.filter(({ text, confidence }) => confidence < 1 && AMOUNT.test(text));
  const height = all.map((box) => box.height).sort((a, b) => a - b)[all.length >> 1] ?? 1;
  const edge = all.map(({ x, width }) => x + width / 2).sort((a, b) => b - a)[all.length >> 2] ?? 0;
  const column = all.filter(({ x, width }) => x + width / 2 > edge - 2 * height).sort((a, b) => a.y - b.y);

  let paths = SHIFTS.map((shift): Path => ({ cost: 0, shift, shifts: [] }));
  column.forEach((amount, index) => {
    const labels = boxes.filter((box) => isLeftOf(box, amount) && !column.includes(box));
    const stiffness = CHANGE_COST / Math.max(1, (amount.y - (column[index - 1]?.y ?? 0)) / height) ** 0.5;
    paths = SHIFTS.map((shift) => {
      const miss = Math.min(...labels.map(({ y }) => Math.abs(y - amount.y - shift * height))) / height;
      const costOf = (path: Path): number => path.cost + stiffness * Math.abs(path.shift - shift);
      const best = paths.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
      const cost = costOf(best) + Math.min(1, (miss / 0.4) ** 2) + SHIFT_COST * Math.abs(shift);
      return { cost, shift, shifts: [...best.shifts, shift] };
    });
  });
  const { shifts } = paths.reduce((a, b) => (b.cost < a.cost ? b : a));
  return boxes.map((box) => ({ ...box, y: box.y + height * (shifts[column.indexOf(box)] ?? 0) }));
}
