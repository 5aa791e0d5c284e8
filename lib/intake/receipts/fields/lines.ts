import type { Row } from "../text/group-rows";

/** A phrase, set apart from its neighbours by a gap. */
export interface Cell {
  text: string;
  left: number;
  right: number;
  height: number;
  /** Taken from a PDF's own text, so free of misread characters. */
  exact: boolean;
}

export type Line = Cell[];

export function toLine(row: Row): Line {
  const cells: Line = [];
  for (const { text, x, width, height, confidence } of row) {
    const [left, right] = [x - width / 2, x + width / 2];
    const cell = { text: text.normalize("NFKC"), left, right, height, exact: confidence === 1 };
    const previous = cells.at(-1);
    // Two numbers stay apart, or a quantity would become a price's thousands.
    const bothNumbers = /\d$/.test(previous?.text ?? "") && /^\d/.test(cell.text);
    if (previous && left - previous.right < 0.7 * height && !bothNumbers) {
      Object.assign(previous, { text: `${previous.text} ${cell.text}`, right });
    } else cells.push(cell);
  }
  return cells;
}

export function textOf(line: Line): string {
  return line.map(({ text }) => text).join("  ");
}

/** The heading of a cell's column, in the line before it. */
export function cellAbove(cell: Cell, lineBefore: Line = []): Cell | undefined {
  return lineBefore.find(({ left, right }) => left < cell.right && right > cell.left);
}

/** Lower case without accents, which OCR often drops. */
export function plain(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replaceAll("đ", "d");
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
