import type { Picture } from "../files/receipt-file";
import { fromPixels } from "../files/to-picture";
import { findLesserLines, lengthOf, UNREAD, withinBudget } from "./choose-lines";
import { cornersOf, type GreyPicture, type Strip } from "./cut-out";
import { type CloseUp, findTextAreas, findTextAreasIn, usualHeight } from "./find-text-areas";
import { type Place, placeAround, type TextBox } from "./group-rows";
import { loadOcrModels } from "./ocr-models";
import { CAREFUL, type Framing, type LineReading, QUICK, readLine } from "./read-line";
import { turnedOver } from "./trace-lines";

export interface Recognition {
  /** The lines that usually hold the fields. The others have no text yet. */
  boxes: TextBox[];
  readRest(): Promise<TextBox[]>;
  /** The lines in and around one region, found anew and read more closely. */
  readClosely(region: Place): Promise<TextBox[]>;
}

type Read = (strip: Strip, framing: Framing) => Promise<LineReading>;

/** Lengths of text, in line heights. */
const AMOUNT_LENGTH = 4;
const SECOND_READING_BUDGET = 20;

const LEAST_CONFIDENCE = 0.5;
const SURELY_UPRIGHT = 0.85;
const DOUBTFUL = 0.75;
const HEADING_LINES = 3;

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
function lineReader(
  read: Read,
  framing: Framing,
): (box: Strip & TextBox, isHeading: boolean) => Promise<void> {
  let spent = 0;
  return async (box, isHeading) => {
    let reading = await read(box, isHeading ? CAREFUL : framing);
    const matters = /\d[.,/-] ?\d\d|[$¥￥]\d|^\d{3,5}$/.test(reading.text);
    if (matters && reading.weakest < DOUBTFUL && spent < SECOND_READING_BUDGET) {
      spent += lengthOf(box);
      const again = await read({ ...box, width: box.width + box.height / 3 }, CAREFUL);
      if (again.confidence > reading.confidence) reading = again;
    }
    // An illegible line still shows how the paper lies.
    box.text = reading.confidence >= LEAST_CONFIDENCE ? reading.text : "";
    box.confidence = reading.confidence;
  };
}

async function recognize(picture: GreyPicture, closeUp?: CloseUp): Promise<Recognition> {
  const models = await loadOcrModels();
  const read: Read = (strip, framing) => readLine(models, picture, strip, framing);
  const found = await (closeUp ? findTextAreasIn(models, picture, closeUp) : findTextAreas(models, picture));
  const boxes = withinBudget(
    (await turnUpright(found, read)).map((strip) => ({
      ...strip,
      text: UNREAD,
      confidence: 0,
      place: placeAround(cornersOf(strip), picture),
    })),
  );

  const readBox = lineReader(read, closeUp ? CAREFUL : QUICK);
  async function readWhere(isWanted: (box: TextBox) => boolean): Promise<TextBox[]> {
    for (const [index, box] of boxes.entries()) {
      if (box.text === UNREAD && isWanted(box)) await readBox(box, index < HEADING_LINES);
    }
    return boxes.map((box) => ({ ...box, text: box.text === UNREAD ? "" : box.text }));
  }

  await readWhere((box) => lengthOf(box) < AMOUNT_LENGTH);
  const lesser = findLesserLines(boxes);

  return {
    boxes: await readWhere(({ place }) => !lesser.has(place)),
    readRest: () => readWhere(() => true),
    readClosely: async (place) =>
      (await recognize(picture, { place, lineHeight: usualHeight(found) })).readRest(),
  };
}

export async function recognizeText(colour: Picture): Promise<Recognition> {
  const nothing = async (): Promise<TextBox[]> => [];
  if (Math.min(colour.width, colour.height) < 32)
    return { boxes: [], readRest: nothing, readClosely: nothing };
  return recognize({ ...colour, data: await fromPixels(colour).greyscale().raw().toBuffer() });
}
