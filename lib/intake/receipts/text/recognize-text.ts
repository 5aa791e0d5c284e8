import type { Picture, Size } from "../files/receipt-file";
import { findLesserRows, lengthOf, withinBudget } from "./choose-lines";
import { type GreyPicture, type Strip, toGrey } from "./cut-out";
import { findTextAreas, findTextAreasAround } from "./find-text-areas";
import { groupRows } from "./group-rows";
import { loadOcrModels } from "./ocr-models";
import { CAREFUL, type LineReading, QUICK, type Read, readLine } from "./read-line";
import { type FoundLine, linesReader, toUnreadLine } from "./read-lines";
import { isWithin, type Place, type Script, type TextBox } from "./text-box";
import { turnUpright } from "./turn-upright";

export interface Recognition {
  /** The lines that usually hold the fields. The others have no text yet. */
  boxes: TextBox[];
  readRest(): Promise<TextBox[]>;
  /** The lines in one region, found anew and read more closely. */
  readClosely(region: Place): Promise<TextBox[]>;
  readIn(script: Script, box: TextBox): Promise<LineReading>;
}

/** Lengths of text, in line heights. */
const DIGIT_LENGTH = 1.1;
const AMOUNT_LENGTH = 3.6;

/** The strips that there is time to read, in the order of reading. */
function toRows(strips: Strip[], picture: Size): FoundLine[][] {
  const lines = strips.map((strip) => toUnreadLine(strip, picture));
  // Grouping moves the boxes, but they must be cut out where they were found.
  const byPlace = new Map(lines.map((line) => [line.place, line]));
  return withinBudget(groupRows(lines, 1).map((row) => row.flatMap(({ place }) => byPlace.get(place) ?? [])));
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
  const readAll = linesReader(boxes, picture, read, QUICK);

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
      return linesReader(wanted, picture, read, CAREFUL)(wanted);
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
