import type { Picture, Size } from "../files/receipt-file";
import { AMOUNT } from "./align-amounts";
import { findLesserRows, lengthOf, UNREAD, withinBudget } from "./choose-lines";
import { cornersOf, type GreyPicture, pointIn, type Strip, toGrey } from "./cut-out";
import { findTextAreas, findTextAreasAround, usualHeight } from "./find-text-areas";
import { groupRows } from "./group-rows";
import { loadOcrModels } from "./ocr-models";
import { CAREFUL, type Framing, type LineReading, QUICK, readLine, SQUEEZED } from "./read-line";
import { isWithin, type Place, placeAround, type Script, type TextBox } from "./text-box";
import { turnedOver } from "./trace-lines";

export interface Recognition {
  /** The lines that usually hold the fields. The others have no text yet. */
  boxes: TextBox[];
  readRest(): Promise<TextBox[]>;
  /** The lines in one region, found anew and read more closely. */
  readClosely(region: Place): Promise<TextBox[]>;
  readIn(script: Script, box: TextBox): Promise<LineReading>;
}

type Line = Strip & TextBox;
type Read = (strip: Strip, framing: Framing) => Promise<LineReading>;

/** Lengths of text, in line heights. */
const DIGIT_LENGTH = 1.1;
const AMOUNT_LENGTH = 3.6;
const TELLING_LENGTH = 4.5;
const SECOND_READING_BUDGET = 30;

const LEAST_CONFIDENCE = 0.5;
const SURELY_UPRIGHT = 0.85;
const DOUBTFUL = 0.7;
const DOUBTFUL_TALL = 0.8;
const HEADING_LINES = 2;
const AMOUNT_OR_DATE = /\d[.,] ?\d\d(?!\d\d|\.\d{4})|\d\/\d|\b\d\d-\d\d-\d|\.20\d\d|[$¥￥]\d/;
/** It has lost its point or its last digit. */
const BROKEN_AMOUNT = /^\W?\d+([.,]\d?| \d\d)$/;

/** A photo taken from above often lies on its head, with no EXIF tag to say so. */
async function turnUpright(strips: Strip[], read: Read): Promise<Strip[]> {
  const sample = strips.filter((strip) => lengthOf(strip) > 2.5);
  const misfit = (strip: Strip): number => Math.abs(lengthOf(strip) - TELLING_LENGTH);
  let lead = 0;
  for (const strip of sample.sort((a, b) => misfit(a) - misfit(b)).slice(0, 10)) {
    const { confidence, weakest, text } = await read(strip, QUICK);
    // A few digits may read as well upside down.
    if (
      weakest > SURELY_UPRIGHT &&
      /\p{L}{4}|\p{Script=Han}{3}|[2-57].*\.\d\d/u.test(text) &&
      !/xxx/i.test(text)
    )
      return strips;
    // Only sure readings count, since a script that the model lacks is unsure either way up.
    lead += (await read(turnedOver(strip), QUICK)).confidence ** 6 - confidence ** 6;
    if (lead < -0.6 || lead > 1.2) break;
  }
  return lead > 0.3 ? strips.map(turnedOver) : strips;
}

/** The framing in which a line is worth a second reading, if there is one. */
function secondFraming(box: Line, { text, weakest }: LineReading): Framing | undefined {
  const halves = text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
  const isSpread = lengthOf(box) < 9 && lengthOf(box) > 0.9 * halves + 0.5;
  if (isSpread && weakest < SURELY_UPRIGHT && /\d|\p{Script=Han}/u.test(text)) return SQUEEZED;
  return (AMOUNT_OR_DATE.test(text) && weakest < DOUBTFUL) || BROKEN_AMOUNT.test(text) ? CAREFUL : undefined;
}

/** A doubtful amount or date is read again, with more of the paper beside it. The surer reading wins. */
function lineReader(read: Read, framing: Framing): (box: Line, isHeading: boolean) => Promise<void> {
  let spent = 0;
  return async (box, isHeading) => {
    let reading = await read(box, isHeading ? CAREFUL : framing);
    const second = spent < SECOND_READING_BUDGET && secondFraming(box, reading);
    if (second) {
      spent += lengthOf(box);
      const isBroken = BROKEN_AMOUNT.test(reading.text);
      const again = await read({ ...box, width: box.width + box.height * (isBroken ? 1 : 1 / 3) }, second);
      if (again.confidence > reading.confidence || (isBroken && AMOUNT.test(again.text))) reading = again;
    }
    // An illegible line still shows how the paper lies.
    box.text = reading.confidence >= LEAST_CONFIDENCE ? reading.text : "";
    box.confidence = reading.confidence;
  };
}

function toUnreadLine(strip: Strip, picture: Size): Line {
  return { ...strip, text: UNREAD, confidence: 0, place: placeAround(cornersOf(strip), picture) };
}

/** The strips that there is time to read, in the order of reading. */
function toRows(strips: Strip[], picture: Size): Line[][] {
  const lines = strips.map((strip) => toUnreadLine(strip, picture));
  // Grouping moves the boxes, but they must be cut out where they were found.
  const byPlace = new Map(lines.map((line) => [line.place, line]));
  return withinBudget(groupRows(lines, 1).map((row) => row.flatMap(({ place }) => byPlace.get(place) ?? [])));
}

/** Reads the given lines that have no text yet, and answers with all of them. */
function pageReader(
  boxes: Line[],
  picture: Size,
  read: Read,
  framing: Framing,
): (wanted: Line[]) => Promise<TextBox[]> {
  const [readBox, lineHeight] = [lineReader(read, framing), usualHeight(boxes)];

  /** Two close lines may have been found as one, which is tall and illegible. */
  async function splitIfDouble(box: Line): Promise<void> {
    if (box.confidence > DOUBTFUL_TALL || box.height < 1.4 * lineHeight || box.height > 3 * lineHeight)
      return;
    const halves = [-0.19, 0.19].map((across) =>
      toUnreadLine({ ...box, ...pointIn(box, 0, across * box.height), height: 0.48 * box.height }, picture),
    );
    for (const half of halves) {
      await readBox(half, false);
      if (half.confidence <= DOUBTFUL_TALL || half.text.length < 3) return;
    }
    boxes.splice(boxes.indexOf(box), 1, ...halves);
  }

  return async (wanted) => {
    for (const box of [...wanted]) {
      if (box.text !== UNREAD) continue;
      await readBox(box, boxes.indexOf(box) < HEADING_LINES);
      await splitIfDouble(box);
    }
    return boxes.map((box) => ({ ...box, text: box.text === UNREAD ? "" : box.text }));
  };
}

async function recognize(picture: GreyPicture): Promise<Recognition> {
  const models = await loadOcrModels();
  const readings = new Map<string, LineReading>();
  const read: Read = async (strip, framing) => {
    const key = [strip.x, strip.y, strip.width, strip.angle, framing.width].join();
    const reading = readings.get(key) ?? (await readLine(models, picture, strip, framing));
    readings.set(key, reading);
    return reading;
  };
  const rows = toRows(await turnUpright(await findTextAreas(models, picture), read), picture);
  const boxes = rows.flat();
  const readAll = pageReader(boxes, picture, read, QUICK);

  await readAll(boxes.filter((box) => lengthOf(box) > DIGIT_LENGTH && lengthOf(box) < AMOUNT_LENGTH));
  // From the top down, since a row that has been read may show that those below it can wait.
  for (const row of rows) if (!findLesserRows(rows).includes(row)) await readAll(row);

  return {
    boxes: await readAll([]),
    readRest: () => readAll(boxes),
    readIn: async (script, box) =>
      (await import("./read-script")).readScript(script, picture, { sag: 0, ...box }),
    async readClosely(region) {
      const first = boxes.filter((box) => isWithin(region, box));
      if (first.length === 0) return [];
      const found = toRows(await findTextAreasAround(models, picture, first), picture).flat();
      const wanted = found.filter((box) => isWithin(region, box));
      return pageReader(wanted, picture, read, CAREFUL)(wanted);
    },
  };
}

export async function recognizeText(colour: Picture): Promise<Recognition> {
  const nothing = async (): Promise<TextBox[]> => [];
  if (Math.min(colour.width, colour.height) < 32)
    return {
      boxes: [],
      readRest: nothing,
      readClosely: nothing,
      readIn: async () => ({ text: "", confidence: 0, weakest: 0 }),
    };
  return recognize(toGrey(colour));
}
