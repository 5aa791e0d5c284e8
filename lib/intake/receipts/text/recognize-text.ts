import type { Picture, Size } from "../files/receipt-file";

import { findLesserRows, lengthOf, UNREAD, withinBudget } from "./choose-lines";
import { cornersOf, type GreyPicture, type Strip, toGrey } from "./cut-out";
import { type CloseUp, findTextAreas, findTextAreasIn, usualHeight } from "./find-text-areas";
import { groupRows } from "./group-rows";
import { loadOcrModels } from "./ocr-models";
import { CAREFUL, type Framing, type LineReading, QUICK, readLine } from "./read-line";
import { type Place, placeAround, type Script, type TextBox } from "./text-box";
import { turnedOver } from "./trace-lines";

export interface Recognition {
  /** The lines that usually hold the fields. The others have no text yet. */
  boxes: TextBox[];
  readRest(): Promise<TextBox[]>;
  /** The lines in and around one region, found anew and read more closely. */
  readClosely(region: Place): Promise<TextBox[]>;
  readIn(script: Script, box: TextBox): Promise<LineReading>;
}

type Line = Strip & TextBox;
type Read = (strip: Strip, framing: Framing) => Promise<LineReading>;

/** Lengths of text, in line heights. */
const DIGIT_LENGTH = 1.1;
const AMOUNT_LENGTH = 3.6;
const SECOND_READING_BUDGET = 20;

const LEAST_CONFIDENCE = 0.5;
const SURELY_UPRIGHT = 0.85;
const DOUBTFUL = 0.7;
const HEADING_LINES = 2;
const AMOUNT_OR_DATE = /\d[.,] ?\d\d(?!\d\d|\.\d{4})|\d\/\d|\b\d\d-\d\d-\d|\.20\d\d|[$¥￥]\d/;

/** A photo taken from above often lies on its head, with no EXIF tag to say so. */
async function turnUpright(strips: Strip[], read: Read): Promise<Strip[]> {
  const sample = strips.filter((strip) => lengthOf(strip) > 2.5).sort((a, b) => lengthOf(a) - lengthOf(b));
  let lead = 0;
  for (const strip of sample.slice(0, 8)) {
    const { confidence, weakest, text } = await read(strip, QUICK);
    // A few digits may read as well upside down.
    if (weakest > SURELY_UPRIGHT && /\p{L}{4}|[2-57].*\.\d\d/u.test(text)) return strips;
    lead += (await read(turnedOver(strip), QUICK)).confidence - confidence;
    if (Math.abs(lead) > 0.6) break;
  }
  return lead > 0.2 ? strips.map(turnedOver) : strips;
}

/** A doubtful amount or date is read again, larger and wider. The surer reading wins. */
function lineReader(read: Read, framing: Framing): (box: Line, isHeading: boolean) => Promise<void> {
  let spent = 0;
  return async (box, isHeading) => {
    let reading = await read(box, isHeading ? CAREFUL : framing);
    if (AMOUNT_OR_DATE.test(reading.text) && reading.weakest < DOUBTFUL && spent < SECOND_READING_BUDGET) {
      spent += lengthOf(box);
      const again = await read({ ...box, width: box.width + box.height / 3 }, CAREFUL);
      if (again.confidence > reading.confidence) reading = again;
    }
    // An illegible line still shows how the paper lies.
    box.text = reading.confidence >= LEAST_CONFIDENCE ? reading.text : "";
    box.confidence = reading.confidence;
  };
}

/** The strips that there is time to read, in the order of reading. */
function toRows(strips: Strip[], picture: Size): Line[][] {
  const lines = strips.map((strip) => ({
    ...strip,
    text: UNREAD,
    confidence: 0,
    place: placeAround(cornersOf(strip), picture),
  }));
  // Grouping moves the boxes, but they must be cut out where they were found.
  const byPlace = new Map(lines.map((line) => [line.place, line]));
  return withinBudget(groupRows(lines, 1).map((row) => row.flatMap(({ place }) => byPlace.get(place) ?? [])));
}

async function recognize(picture: GreyPicture, closeUp?: CloseUp): Promise<Recognition> {
  const models = await loadOcrModels();
  const readings = new Map<string, LineReading>();
  const read: Read = async (strip, framing) => {
    const key = [strip.x, strip.y, strip.width, strip.angle, framing.height].join();
    const reading = readings.get(key) ?? (await readLine(models, picture, strip, framing));
    readings.set(key, reading);
    return reading;
  };
  const found = await (closeUp ? findTextAreasIn(models, picture, closeUp) : findTextAreas(models, picture));
  const rows = toRows(await turnUpright(found, read), picture);
  const boxes = rows.flat();

  const readBox = lineReader(read, closeUp ? CAREFUL : QUICK);
  async function readAll(wanted: Line[]): Promise<TextBox[]> {
    for (const box of wanted) if (box.text === UNREAD) await readBox(box, boxes.indexOf(box) < HEADING_LINES);
    return boxes.map((box) => ({ ...box, text: box.text === UNREAD ? "" : box.text }));
  }

  await readAll(boxes.filter((box) => lengthOf(box) > DIGIT_LENGTH && lengthOf(box) < AMOUNT_LENGTH));
  // From the top down, since a row that has been read may show that those below it can wait.
  for (const row of rows) if (!findLesserRows(rows).includes(row)) await readAll(row);

  return {
    boxes: await readAll([]),
    readRest: () => readAll(boxes),
    readIn: async (script, box) =>
      (await import("./read-script")).readScript(script, picture, { sag: 0, ...box }),
    readClosely: async (place) =>
      (await recognize(picture, { place, lineHeight: usualHeight(found) })).readRest(),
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
