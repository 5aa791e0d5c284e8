import { anyOf, type Cell, cellAbove, type Line, squash } from "./lines";
import { couldBeName, isAddress, isSlogan, LEGAL_FORM, TRADE, tidyName } from "./merchant-names";
import { respellWords } from "./respell-name";

/** Words that describe a business, and do not tell it from another. */
const DESCRIPTION =
  anyOf(`${TRADE.source.replaceAll(/[$^]/g, "")} and the co house lounge family fine fresh authentic
  sports food wine beer tea steak noodle oyster sandwich catering hardware stationery supply supplies super express
  american mexican italian chinese japanese korean thai indian vietnamese greek french mediterranean asian irish`);
const ONLY_A_DESCRIPTION = new RegExp(`^((${DESCRIPTION.source})[a-z]{0,4}?){1,5}$`, "u");
const OPEN_END = /(&|\b(and|of|the|de|del|la|el|le|los|zum|zur|und|tnhh|mtv|c[oổ] ph[aầ]n))$/i;
const OPEN_START = /^(&|(and|of|und) )/i;
const LARGE = 1.35;

export function isDescription(name: string): boolean {
  const letters = squash(respellWords(name).replace(LEGAL_FORM, ""));
  return letters.length < 40 && ONLY_A_DESCRIPTION.test(letters);
}

export interface Page {
  lines: Line[];
  usualHeight: number;
}

function continues(above: Cell, cell: Cell, { lines, usualHeight }: Page): boolean {
  const [start, end] = [tidyName(above.text), tidyName(cell.text)];
  const isOpen = OPEN_END.test(above.text);
  if (!isOpen && (!couldBeName(start) || LEGAL_FORM.test(start) || isSlogan(start))) return false;
  if (isAddress(above.text) || isAddress(end) || squash(end).includes(squash(start))) return false;
  const rest = end.replace(LEGAL_FORM, "").trim();
  if (rest !== end && squash(rest).length <= 3) return true;
  if (!couldBeName(end) || above.confidence < 0.85 || squash(start).includes(squash(end))) return false;
  const whole = squash(start + end);
  const isSameSize = Math.abs(above.height - cell.height) < 0.2 * cell.height;
  return (
    lines.some((line) => line.some(({ text }) => squash(text).includes(whole))) ||
    (isSameSize && (isOpen || OPEN_START.test(cell.text))) ||
    (isDescription(end) && (isSameSize || !TRADE.test(squash(start)))) ||
    (isSameSize && isDescription(start) && !start.includes(" ") && rest === end && !/\d/.test(end)) ||
    (isSameSize &&
      cell.height > LARGE * usualHeight &&
      rest === end &&
      !cell.exact &&
      /^[a-z]{6,24}$/.test(whole))
  );
}

/** The cells of a name that ends in this one. It may have begun on the line before. */
export function cellsOfName(cell: Cell, index: number, page: Page): Cell[] {
  const above = cellAbove(cell, page.lines[index - 1]);
  return above && continues(above, cell, page) ? [above, cell] : [cell];
}
