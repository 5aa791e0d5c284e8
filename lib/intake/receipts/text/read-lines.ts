import type { Size } from "../files/receipt-file";
import { AMOUNT } from "./align-amounts";
import { lengthOf, UNREAD } from "./choose-lines";
import { cornersOf, pointIn, type Strip } from "./cut-out";
import { usualHeight } from "./find-text-areas";
import { CAREFUL, type Framing, type LineReading, type Read, SQUEEZED, STRETCHED } from "./read-line";
import { placeAround, type TextBox } from "./text-box";

export type FoundLine = Strip & TextBox;

/** The length of text that may be read a second time, in line heights. */
const SECOND_READING_BUDGET = 30;
const HEADING_LINES = 3;
const LEAST_CONFIDENCE = 0.5;
const DOUBTFUL = 0.7;
const LEGIBLE = 0.8;
const CLEAR = 0.85;
const SURE = 0.95;
const TALL = 1.4;
const AMOUNT_OR_DATE = /\d[.,] ?\d\d(?!\d\d|\.\d{4})|\d\/\d|\b\d\d-\d\d-\d|\.20\d\d|[$¥￥]\d/;
/** Words with no house number, postcode or phone number, though a company's number may follow in brackets. */
const NAME = /^(?![^(]*\d\d\d|.*\D \d+$).*\p{L}{3}/u;
/** It has lost its point or its last digit. */
const BROKEN_AMOUNT = /^\W?\d+([.,]\d?| \d\d)$|^[¥￥]\d+[,，]\d\d$|^\d+([.,])\d{3}\2\d\d$/;

export function toUnreadLine(strip: Strip, picture: Size): FoundLine {
  return { ...strip, text: UNREAD, confidence: 0, place: placeAround(cornersOf(strip), picture) };
}

/** The framing in which a line is worth a second reading, if there is one. */
function secondFraming(
  line: FoundLine,
  { text, weakest }: LineReading,
  lineHeight: number,
  mayBeName: boolean,
): Framing | undefined {
  const isNarrowPrint =
    line.height > TALL * lineHeight && lengthOf(line) < 9 && text.length > 1.5 * lengthOf(line);
  if (isNarrowPrint && weakest < CLEAR) return STRETCHED;
  if (mayBeName && weakest < SURE && NAME.test(text)) return CAREFUL;
  const letterWidths = text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
  const isWidePrint = lengthOf(line) < 9 && lengthOf(line) > 0.9 * letterWidths + 0.5;
  if (isWidePrint && weakest < CLEAR && /\d|\p{Script=Han}/u.test(text)) return SQUEEZED;
  return (AMOUNT_OR_DATE.test(text) && weakest < DOUBTFUL) || BROKEN_AMOUNT.test(text) ? CAREFUL : undefined;
}

/** Makes a function that reads those of the lines that are wanted and have no text yet, and answers with all. */
export function linesReader(
  lines: FoundLine[],
  picture: Size,
  read: Read,
  framing: Framing,
): (wanted: FoundLine[]) => Promise<TextBox[]> {
  const lineHeight = usualHeight(lines);
  let spent = 0;

  /** A doubtful name, amount or date is read again, with more of the paper beside it. The surer reading wins. */
  async function fillIn(line: FoundLine, mayBeName = false): Promise<void> {
    let reading = await read(line, framing);
    const second =
      (mayBeName || spent < SECOND_READING_BUDGET) && secondFraming(line, reading, lineHeight, mayBeName);
    if (second) {
      if (!mayBeName) spent += lengthOf(line);
      const isBroken = BROKEN_AMOUNT.test(reading.text);
      const again = await read({ ...line, width: line.width + line.height * (isBroken ? 1 : 1 / 3) }, second);
      // The quick reading is often sure of a name from which it has dropped a letter.
      const doubt = mayBeName ? 0.02 : 0;
      if (again.confidence > reading.confidence - doubt || (isBroken && AMOUNT.test(again.text)))
        reading = again;
    }
    // An illegible line still shows how the paper lies.
    line.text = reading.confidence >= LEAST_CONFIDENCE ? reading.text : "";
    line.confidence = reading.confidence;
  }

  /** Two close lines may have been found as one, which is tall and illegible. */
  async function splitIfDouble(line: FoundLine): Promise<void> {
    if (line.confidence > LEGIBLE || line.height < TALL * lineHeight || line.height > 3 * lineHeight) return;
    const halves = [-0.19, 0.19].map((across) =>
      toUnreadLine(
        { ...line, ...pointIn(line, 0, across * line.height), height: 0.48 * line.height },
        picture,
      ),
    );
    for (const half of halves) {
      await fillIn(half);
      if (half.confidence <= LEGIBLE || half.text.length < 3) return;
    }
    lines.splice(lines.indexOf(line), 1, ...halves);
  }

  return async (wanted) => {
    for (const line of wanted.filter(({ text }) => text === UNREAD)) {
      await fillIn(line, framing !== CAREFUL && lines.indexOf(line) < HEADING_LINES);
      await splitIfDouble(line);
    }
    return lines.map((line) => ({ ...line, text: line.text === UNREAD ? "" : line.text }));
  };
}
