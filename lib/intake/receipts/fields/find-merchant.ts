import type { Line } from "./lines";
import { type Cell, cellAbove, type Found, squash } from "./lines";
import {
  CUSTOMER_HEADING,
  couldBeName,
  isAddress,
  LEGAL_FORM,
  namesSeller,
  TRADE,
  tidyName,
} from "./merchant-names";

const HEADING_LINES = 10;
const FOOTER_LINES = 8;
const LEAST_CONFIDENCE = 0.75;
const SLOGAN = /\b(you|your|our|we|is|are)\b/i;
const ONLY_A_TRADE = new RegExp(`^(${TRADE.source})[a-z]{0,3}$`, "u");

interface Page {
  lines: Line[];
  usualHeight: number;
}

/** A name that is too long for one line ends on the next, with little but its legal form or trade. */
function cellsOfName(cell: Cell, above: Cell | undefined): Cell[] {
  const name = tidyName(cell.text);
  if (!above || !couldBeName(tidyName(above.text)) || isAddress(above.text) || LEGAL_FORM.test(above.text))
    return [cell];
  const rest = name.replace(LEGAL_FORM, "").trim();
  const isSameSize = Math.abs(above.height - cell.height) < 0.15 * cell.height;
  const isEnding =
    (rest !== name && squash(rest).length <= 3) ||
    (isSameSize &&
      (/(&|\band)$/i.test(above.text) ||
        /^&/.test(cell.text) ||
        (!rest.includes(" ") && ONLY_A_TRADE.test(squash(rest)))));
  return isEnding ? [above, cell] : [cell];
}

/** The cells over this one in its column, nearest first. */
function columnAbove(cell: Cell, lines: Line[], index: number): Cell[] {
  return lines
    .slice(Math.max(0, index - HEADING_LINES), index)
    .flatMap((line) => cellAbove(cell, line) ?? [])
    .reverse();
}

/** The model has no kana, so a Japanese name comes out with holes in it. A branch's name is not the merchant's. */
function isLegible({ text, exact, confidence, left, right, height }: Cell): boolean {
  if (exact) return true;
  if (!/\p{Script=Han}/u.test(text)) return confidence >= LEAST_CONFIDENCE;
  return confidence > 0.9 && text.length > (right - left) / height - 1 && !/(?<![商書书酒茶])店$/.test(text);
}

/** The name is printed again, in a web address or a farewell. */
function repeatsOf(name: string, cells: Cell[], lines: Line[]): number {
  const letters = squash(name.replace(LEGAL_FORM, "")).slice(0, 10);
  const others = lines
    .flat()
    .filter((other) => !cells.includes(other) && squash(other.text).includes(letters));
  if (letters.length < 4 || others.length === 0) return 0;
  return others.some(({ text }) => /www|@|\.com/i.test(text) || namesSeller(text)) ? 1.2 : 0.5;
}

function scoreOf(name: string, cells: Cell[], index: number, { lines, usualHeight }: Page): number {
  const cell = cells.at(-1) as Cell;
  const above = columnAbove(cell, lines, index);
  const [next = "", afterNext = ""] = lines
    .slice(index + 1, index + 4)
    .flatMap((line) => cellAbove(cell, line)?.text ?? []);
  const namesBefore = lines
    .slice(0, index - cells.length + 1)
    .filter((line) => line.some(({ text }) => couldBeName(tidyName(text))));
  const weighed: [boolean, number][] = [
    [namesSeller(cell.text), cell.text.includes(":") ? 6 : 1.5],
    [LEGAL_FORM.test(name), 2.5],
    [TRADE.test(squash(name)), 0.7],
    [cells.length > 1, 0.5],
    [isAddress(next) || /^\d{3}/.test(next.replace(/[^\p{L}\d]/gu, "")), 1],
    [!isAddress(next) && isAddress(afterNext), 0.4],
    [isAddress(name), -4],
    [/\d\w?$/.test(name), -1],
    [/^\w?\d+ /.test(name) && above.length > 0 && !LEGAL_FORM.test(name), -1.5],
    [above.some(({ text }) => isAddress(text)), isAddress(next) && !LEGAL_FORM.test(name) ? -3.2 : -2.2],
    [SLOGAN.test(name), -1.5],
    [cell.confidence < 0.9, -0.7],
    // A name in capitals at the very top, over a branch or a town in small letters.
    [namesBefore.length === 0 && name === name.toUpperCase() && next !== next.toUpperCase(), 0.4],
    [lines[index]?.some(({ text }) => /\d[.,]\d\d\d?$|¥/.test(text)) === true, -2.5],
  ];
  return (
    Math.min(2, cell.height / usualHeight) -
    0.45 * namesBefore.length -
    0.1 * index +
    repeatsOf(name, cells, lines) +
    weighed.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0)
  );
}

function isCustomer(cell: Cell, lines: Line[], index: number): boolean {
  const beside = lines[index]?.[(lines[index]?.indexOf(cell) ?? 0) - 1];
  const labels = [
    ...columnAbove(cell, lines, index).slice(0, 2),
    ...(beside?.text.endsWith(":") ? [beside] : []),
  ];
  return labels.some(({ text }) => CUSTOMER_HEADING.test(squash(text)));
}

/** A bill whose only heading is a logo may still name its company in the footer, or in a farewell. */
function findInFooter(lines: Line[]): Found | null {
  const farewell = lines.flat().find(({ text }) => namesSeller(text) && couldBeName(tidyName(text)));
  if (farewell) return { value: tidyName(farewell.text), cells: [farewell] };
  const cells = lines.slice(Math.max(HEADING_LINES, lines.length - FOOTER_LINES)).flat();
  const cell = cells.find(
    ({ text }) => LEGAL_FORM.test(tidyName(text)) && couldBeName(tidyName(text)) && !/bank|kasse/i.test(text),
  );
  return cell ? { value: tidyName(cell.text), cells: [cell] } : null;
}

/** The name is near the top, in large print, over an address, and often ends in a legal form. */
export function findMerchant(lines: Line[]): Found | null {
  const heights = lines.flatMap((line) => line.map(({ height }) => height)).sort((a, b) => a - b);
  const page = { lines, usualHeight: heights[heights.length >> 1] ?? 1 };
  const candidates = lines.flatMap((line, index) =>
    line.flatMap((cell, position) => {
      const label = line[position - 1]?.text ?? "";
      const isLabelled = namesSeller(label) && tidyName(label) === "";
      if (index >= HEADING_LINES && !(index < 3 * HEADING_LINES && (isLabelled || namesSeller(cell.text))))
        return [];
      const cells = cellsOfName(cell, cellAbove(cell, lines[index - 1]));
      const value = cells
        .map(({ text }, part) => (part > 0 && text.startsWith("&") ? `& ${tidyName(text)}` : tidyName(text)))
        .join(" ");
      if (!couldBeName(value) || !cells.every(isLegible) || isCustomer(cell, lines, index)) return [];
      return [{ value, cells, score: scoreOf(value, cells, index, page) + (isLabelled ? 6 : 0) }];
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  return best && best.score > 0 ? best : findInFooter(lines);
}
