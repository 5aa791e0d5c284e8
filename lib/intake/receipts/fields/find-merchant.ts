import { cellsOfName, isDescription, type Page } from "./join-name";
import { anyOf, type Cell, cellAbove, type Found, type Line, squash } from "./lines";
import {
  CUSTOMER_HEADING,
  couldBeName,
  isAddress,
  isSlogan,
  KANA,
  LEGAL_FORM,
  namesSeller,
  TRADE,
  tidyName,
} from "./merchant-names";
import { respellName } from "./respell-name";

const HEADING_LINES = 10;
const FOOTER_LINES = 8;
const LEAST_CONFIDENCE = 0.8;
const CLEAR = 0.88;
const LEAST_SCORE = 0.5;
const SURE_SCORE = 1.7;
const SURE_LEAD = 0.7;
/** Where a branch is, which is printed between the name and the address. */
const LOCATION =
  anyOf(`mall$ plaza$ cent(er|re)$ square$ airport terminal downtown village$ location branch outlets?$
  galer[iy]a galleria arkaden bahnhof filiale ^chinhanh`);

interface Candidate extends Found {
  score: number;
}

export interface Merchant extends Found {
  /** The rest of the page is unlikely to show a better name. */
  isSure: boolean;
}

/** The cells over this one in its column, nearest first. */
function columnAbove(cell: Cell, lines: Line[], index: number): Cell[] {
  return lines
    .slice(Math.max(0, index - HEADING_LINES), index)
    .flatMap((line) => cellAbove(cell, line) ?? [])
    .reverse();
}

/** The main model has no kana, so a Japanese name comes out with holes in it. A branch's name is not the merchant's. */
function isLegible({ text, exact, confidence, left, right, height }: Cell): boolean {
  if (exact) return true;
  if (!/\p{Script=Han}/u.test(text) && !KANA.test(text)) return confidence >= LEAST_CONFIDENCE;
  return confidence > 0.9 && (KANA.test(text) || text.length > (right - left) / height - 1);
}

function endsInTrade(name: string): boolean {
  return /^\d/.test(name) && (LEGAL_FORM.test(name) || isDescription(name.split(" ").at(-1) ?? ""));
}

function isBranch(name: string): boolean {
  return /(?<![商書书酒茶貨理門肉])店$|課$/.test(name);
}

function hasPrice(line: Line = []): boolean {
  return line.some(({ text }) => /(?<!\d\.\d\d?)\d[.,]\d\d\d?$|¥/.test(text));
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
  // A slogan, a misread logo or a part of this very name does not push it down.
  const isOtherName = ({ text, confidence }: Cell): boolean =>
    couldBeName(tidyName(text)) &&
    confidence >= CLEAR &&
    !isSlogan(text) &&
    !squash(name).includes(squash(text));
  const namesBefore = lines.slice(0, index - cells.length + 1).filter((line) => line.some(isOtherName));
  const repeats = repeatsOf(name, cells, lines);
  // Under a larger name, "From" with no address or legal form is where a ride began.
  const isJourney =
    /^from\s*:/i.test(cell.text) &&
    namesBefore.flat().some((other) => isOtherName(other) && other.height > 1.3 * cell.height) &&
    !isAddress(next) &&
    !LEGAL_FORM.test(name);
  const weighed: [boolean, number][] = [
    [namesSeller(cell.text) && !isJourney, cell.text.includes(":") ? 6 : 1.5],
    [LEGAL_FORM.test(name), 2.5],
    [TRADE.test(squash(name)), 0.7],
    [isAddress(next) || /^\d{3}/.test(next.replace(/[^\p{L}\d]/gu, "")), 1],
    [!isAddress(next) && isAddress(afterNext), 0.4],
    // A name may begin with a number, as an address does.
    [isAddress(name) && !(namesBefore.length === 0 && isAddress(next) && endsInTrade(name)), -4],
    [/\d\w?$/.test(name) && !(index === 0 && / \d{4}$/.test(name)), -1],
    [above.some(({ text }) => isAddress(text)), isAddress(next) && !LEGAL_FORM.test(name) ? -3.2 : -2.2],
    [isSlogan(name), -2],
    [namesBefore.length > 0 && isDescription(name), -1],
    [isBranch(name), -1.5],
    [namesBefore.length > 0 && LOCATION.test(squash(name)), -1],
    [namesBefore.length > 0 && !LEGAL_FORM.test(name), -0.4],
    [cell.confidence < CLEAR, repeats > 0 ? -0.7 : -1.2],
    // A name in capitals at the very top, over a branch or a town in small letters.
    [namesBefore.length === 0 && name === name.toUpperCase() && next !== next.toUpperCase(), 0.4],
    [hasPrice(lines[index]), -2.5],
    [lines.slice(0, index).some(hasPrice) && !LEGAL_FORM.test(name), -1],
    // A French card slip names the bank, then the time of the payment, then the merchant.
    [
      /^le\W*\d\d\/\d\d\/\d+ ?[aà]/i.test(above[0]?.text ?? "") &&
        lines[index]?.length === 1 &&
        !above.some(({ text }) => isAddress(text)),
      4,
    ],
  ];
  return (
    Math.min(2, cell.height / usualHeight) -
    0.45 * namesBefore.length -
    0.1 * index +
    repeats +
    weighed.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0)
  );
}

function isCustomer(cell: Cell, lines: Line[], index: number): boolean {
  const beside = lines[index]?.[(lines[index]?.indexOf(cell) ?? 0) - 1];
  const labels = [
    ...columnAbove(cell, lines, index).slice(0, 2),
    ...(beside?.text.endsWith(":") ? [beside] : []),
  ];
  if (lines[index]?.at(-1)?.text === "様") return true;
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

/** A logo often holds a part of the name, which another line gives in full. */
function inFull(best: Candidate, candidates: Candidate[]): Candidate {
  const letters = squash(best.value);
  const isFuller = ({ value, cells, score }: Candidate): boolean =>
    (score > 0 || cells.some(({ text }) => namesSeller(text))) &&
    squash(value).length > letters.length &&
    squash(value).includes(letters) &&
    cells.every(({ confidence }) => confidence >= CLEAR) &&
    (cells.includes(best.cells[0] as Cell) ||
      !(isSlogan(value) || isBranch(value) || LOCATION.test(squash(value))));
  return candidates.find(isFuller) ?? best;
}

/** The name is near the top, in large print, over an address, and often ends in a legal form. */
export function findMerchant(lines: Line[]): Merchant | null {
  const heights = lines.flatMap((line) => line.map(({ height }) => height)).sort((a, b) => a - b);
  const page = { lines, usualHeight: heights[heights.length >> 1] ?? 1 };
  const candidates = lines.flatMap((line, index) =>
    line.flatMap((cell, position) => {
      const label = line[position - 1]?.text ?? "";
      const isLabelled = namesSeller(label) && tidyName(label) === "";
      if (index >= HEADING_LINES && !(index < 3 * HEADING_LINES && (isLabelled || namesSeller(cell.text))))
        return [];
      const cells = cellsOfName(cell, index, page);
      const value = cells
        .map(({ text }, part) => (part > 0 && text.startsWith("&") ? `& ${tidyName(text)}` : tidyName(text)))
        .join(" ");
      // A chain's name may stand before its branch's, in katakana or set apart by a space.
      if (isBranch(value) && !/\S\s+\S/.test(value) && !/[ァ-ヶ]{3}/.test(value)) return [];
      if (!couldBeName(value) || !cells.every(isLegible) || isCustomer(cell, lines, index)) return [];
      return [{ value, cells, score: scoreOf(value, cells, index, page) + (isLabelled ? 6 : 0) }];
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  const isSupported = best !== undefined && best.score > LEAST_SCORE;
  const found = isSupported ? inFull(best, candidates) : findInFooter(lines);
  if (!found) return null;
  const rival = candidates.find(({ value }) => !squash(found.value).includes(squash(value)));
  const isSure = isSupported && best.score >= Math.max(SURE_SCORE, (rival?.score ?? 0) + SURE_LEAD);
  return { value: respellName(found.value, found.cells, lines), cells: found.cells, isSure };
}
