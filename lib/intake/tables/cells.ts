/** A workbook's numbers stay numbers, since they have no decimal mark to doubt. Its dates are YYYY-MM-DD. */
export type Cell = string | number;

export interface SheetRow {
  /** The number that a spreadsheet program shows beside the row. */
  row: number;
  cells: Cell[];
}

export interface Sheet {
  /** Null for a CSV file. */
  name: string | null;
  /** Blank rows are left out. */
  rows: SheetRow[];
}

export interface SkippedRow {
  row: number;
  reason: string;
}

/** One line of text that PostgreSQL can store. */
export function textOf(cell: Cell | undefined): string {
  return String(cell ?? "")
    .toWellFormed()
    .replace(/[\u200b\u200e\u200f\ufeff]/g, "")
    .replace(/\s*[\p{Cc}\u2028\u2029][\s\p{Cc}]*|\s{20,}/gu, " ")
    .replace(/[\u00a0\u202f]/g, " ")
    .trim()
    .normalize();
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** How many cells there are, without the blank ones at the end. */
export function widthOf(cells: Cell[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

export function cut(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const start = text.slice(0, maxLength);
  return start.replace(/\p{Cs}$/u, "").trimEnd();
}

/** A cell as a message shows it. */
export function quote(cell: Cell | undefined): string {
  return `"${cut(textOf(cell), 60)}"`;
}

const UNACCENTED: Record<string, string> = { đ: "d", ł: "l", ø: "o", ß: "ss", æ: "ae", ı: "i" };

/** Lower-case words with no accents or punctuation: the form in which headers and labels are compared. */
export function wordsOf(cell: Cell | undefined): string {
  return String(cell ?? "")
    .slice(0, 200)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[đłøßæı]/g, (letter) => UNACCENTED[letter] ?? letter)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/**
 * Matches any of the comma-separated phrases as whole words. A `*` stands for the rest of a word.
 * A phrase in another script than Latin matches anywhere, since several of those put no space between words.
 */
export function anyOf(...phrases: string[]): RegExp {
  const choices = phrases.join(",").normalize("NFKD").replace(/\p{M}/gu, "").split(/,\s*/);
  const latin = choices.filter((choice) => /^\p{ASCII}+$/u.test(choice));
  const others = choices.filter((choice) => !latin.includes(choice));
  return new RegExp([`\\b(?:${latin.join("|").replaceAll("*", "\\w*")})\\b`, ...others].join("|"));
}
