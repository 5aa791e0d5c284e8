import type { Row } from "../text/group-rows";
import { type Place, placeAround } from "../text/text-box";

/** A phrase, set apart from its neighbours by a gap. */
export interface Cell {
  text: string;
  left: number;
  right: number;
  height: number;
  /** Taken from a PDF's own text, so free of misread characters. */
  exact: boolean;
  confidence: number;
  page: number;
  place: Place;
}

export type Line = Cell[];

/** A field's value, and the cells in which it was read. */
export interface Found {
  value: string;
  cells: Cell[];
}

export function placeOf(parts: { place: Place }[]): Place {
  const corners = parts.flatMap(({ place: { left, top, width, height } }) => [
    { x: left, y: top },
    { x: left + width, y: top + height },
  ]);
  return placeAround(corners, { width: 1, height: 1 });
}

/** What stands between a cell and the next one, if they are one phrase. */
function joinerOf(cell: Cell, next: Cell): string | undefined {
  const gap = (next.left - cell.right) / next.height;
  if (/\d(\|[.,]\d\d|[.,]\|\d{2,3}\W?$)/.test(`${cell.text}|${next.text}`) && gap < 1.5) return "";
  // A total in wide print falls apart between its digits.
  if (/^¥[\d,]+$/.test(cell.text) && /^\d{1,3}$/.test(next.text) && gap < 1) return "";
  // Two numbers stay apart, or a quantity would become a price's thousands.
  if (/\d$/.test(cell.text) && /^\d/.test(next.text)) return undefined;
  // Japanese tills spread a short label over the line.
  if (/(^|\s)\p{Script=Han}$/u.test(cell.text) && /^\p{Script=Han}{1,2}$/u.test(next.text)) return " ";
  const isAlike = Math.max(cell.height, next.height) < 1.6 * Math.min(cell.height, next.height);
  // A till's space is as wide as its letters.
  const areWords = !cell.exact && /^[\p{Lu}'’ &-]+$/u.test(cell.text + next.text);
  return gap < (areWords ? 1.1 : 0.7) && (isAlike || (areWords && gap < 0.3)) ? " " : undefined;
}

export function toLine(row: Row): Line {
  const cells: Line = [];
  for (const { text, x, width, height, confidence, page, place } of row) {
    const [left, right, exact] = [x - width / 2, x + width / 2, confidence === 1];
    const cell = { text: text.normalize("NFKC"), left, right, height, exact, confidence, page, place };
    const previous = cells.at(-1);
    const joiner = previous && joinerOf(previous, cell);
    if (previous && joiner !== undefined) {
      Object.assign(previous, {
        text: previous.text + joiner + cell.text,
        right,
        place: placeOf([previous, cell]),
      });
    } else cells.push(cell);
  }
  return cells.map(withPercentSign);
}

/** Blurred, a percent sign reads as 96. The rate then follows the tax's name, or begins a row of the tax table. */
function withPercentSign(cell: Cell, index: number, line: Line): Cell {
  const [, name, rate] =
    /^(VAT|GST|TVA|IVA|BTW|M[wW]S[tT]|.*税等?)? ?([12]?\d(?:[.,]\d)?)96$/.exec(cell.text) ?? [];
  const amounts = line.slice(index + 1).filter(({ text }) => /\d[.,]\d\d/.test(text)).length;
  const isRate =
    !cell.exact &&
    rate !== undefined &&
    (name ? amounts > 0 : index === 0 && amounts > 1 && amounts === line.length - 1);
  return isRate ? { ...cell, text: cell.text.replace(/96$/, "%") } : cell;
}

export function textOf(line: Line): string {
  return line.map(({ text }) => text).join("  ");
}

/** The heading of a cell's column, in the line before it. */
export function cellAbove(cell: Cell, lineBefore: Line = []): Cell | undefined {
  return lineBefore.find(({ left, right }) => left < cell.right && right > cell.left);
}

// The model learnt Chinese, and gives those forms for the Japanese characters on a bill.
const CHINESE_FORMS = "计费额对领收预钓值拔请发现买证號电话录绿稅总";
const JAPANESE_FORMS = "計費額対領収預釣値抜請発現買証号電話録録税総";

/** Lower case without accents, which OCR often drops. */
export function plain(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replaceAll("đ", "d")
    .replaceAll("ł", "l")
    .replace(
      /\p{Script=Han}/gu,
      (character) => JAPANESE_FORMS[CHINESE_FORMS.indexOf(character)] ?? character,
    );
}

function mergeLookAlikes(letters: string): string {
  return letters.replaceAll("i", "l").replaceAll("m", "n");
}

/** Bare letters, with those that OCR confuses made one. It loses spaces too often to rely on them. */
export function squash(text: string): string {
  const letters = plain(text)
    .replace(/(?<=[a-z])[01](?=[a-z])/g, (digit) => (digit === "0" ? "o" : "l"))
    .replace(/\P{L}/gu, "");
  return mergeLookAlikes(letters);
}

/** A pattern for squashed text, from alternatives that are parted by white space. */
export function anyOf(alternatives: string): RegExp {
  return new RegExp(mergeLookAlikes(alternatives.trim().split(/\s+/).join("|")), "u");
}
