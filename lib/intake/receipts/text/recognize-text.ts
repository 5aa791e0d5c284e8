import type { Picture } from "../files/receipt-file";
import { fromPixels } from "../files/to-picture";
import { cornersOf, type GreyPicture, type Strip } from "./cut-out";
import { findTextAreas, findTextAreasIn } from "./find-text-areas";
import { type Place, placeAround, type TextBox } from "./group-rows";
import { loadOcrModels } from "./ocr-models";
import { type LineReading, readLine } from "./read-line";
import { mainDirection, turnedOver } from "./trace-lines";

type Read = (area: Strip, stretch: number) => Promise<LineReading>;

/** Lengths of text on one page, in line heights. Time grows in step with them. */
const LENGTH_BUDGET = 600;
const SECOND_READING_BUDGET = 40;
const HEADING_AREAS = 8;
const LEAST_CONFIDENCE = 0.5;
const SURELY_UPRIGHT = 0.85;
const DOUBTFUL = 0.8;

function lengthOf({ width, height }: Strip): number {
  return width / height;
}

/** Long lines are mostly prose, which can afford a lost letter. */
function stretchFor(area: Strip): number {
  return lengthOf(area) > 11 ? 0.9 : 1;
}

/** A photo taken from above often lies on its head, with no EXIF tag to say so. */
async function turnUpright(areas: Strip[], read: Read): Promise<Strip[]> {
  const sample = areas.filter((area) => lengthOf(area) > 3).sort((a, b) => lengthOf(a) - lengthOf(b));
  let lead = 0;
  for (const area of sample.slice(0, 6)) {
    const { confidence, weakest, text } = await read(area, 1);
    // Digits alone may read as well upside down.
    if (weakest > SURELY_UPRIGHT && /\p{L}{3}/u.test(text)) return areas;
    lead += (await read(turnedOver(area), 1)).confidence - confidence;
    if (Math.abs(lead) > 0.6) break;
  }
  return lead > 0.2 ? areas.map(turnedOver) : areas;
}

/** On a dense page the longest lines are left out: they are terms and conditions, not fields. */
function withinBudget(areas: Strip[]): Strip[] {
  const angle = areas.find((area) => Math.abs(Math.sin(area.angle - mainDirection(areas))) < 0.2)?.angle ?? 0;
  const depthOf = ({ x, y }: Strip): number => y * Math.cos(angle) - x * Math.sin(angle);
  const fromTop = areas.toSorted((a, b) => depthOf(a) - depthOf(b));
  const shortestFirst = fromTop.slice(HEADING_AREAS).sort((a, b) => lengthOf(a) - lengthOf(b));
  let spent = 0;
  return [...fromTop.slice(0, HEADING_AREAS), ...shortestFirst].filter((area) => {
    spent += lengthOf(area);
    // Labels and amounts are short, and a long till roll is made of little else.
    return spent <= (lengthOf(area) < 12 ? 3 * LENGTH_BUDGET : LENGTH_BUDGET);
  });
}

/** Doubtful amounts, dates and heading lines are read again, wider and framed anew. The surer reading wins. */
async function readDoubtfulAgain(lines: (Strip & LineReading)[], read: Read, budget: number): Promise<void> {
  const doubtful = lines.filter(
    ({ text, weakest }, index) => weakest < DOUBTFUL && (index < 3 || /\d[.,/-] ?\d\d|[$¥]\d/.test(text)),
  );
  let spent = 0;
  for (const line of doubtful.sort((a, b) => lengthOf(a) - lengthOf(b))) {
    spent += lengthOf(line);
    if (spent > budget) return;
    const again = await read(
      { ...line, width: line.width + line.height / 3, height: 0.9 * line.height },
      1.15,
    );
    if (again.confidence > line.confidence) Object.assign(line, again);
  }
}

/** A region, if one is given, is read more closely than a whole page. */
export async function recognizeText(colour: Picture, region?: Place): Promise<TextBox[]> {
  if (Math.min(colour.width, colour.height) < 32) return [];
  const models = await loadOcrModels();
  const picture: GreyPicture = { ...colour, data: await fromPixels(colour).greyscale().raw().toBuffer() };
  const read: Read = (area, stretch) => readLine(models, picture, area, stretch);
  const found = await (region ? findTextAreasIn(models, picture, region) : findTextAreas(models, picture));
  const lines: (Strip & LineReading)[] = [];
  for (const area of withinBudget(await turnUpright(found, read))) {
    lines.push({ ...area, ...(await read(area, region ? 1.15 : stretchFor(area))) });
  }
  await readDoubtfulAgain(lines, read, SECOND_READING_BUDGET);
  return lines
    .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
    .map((line) => ({ ...line, place: placeAround(cornersOf(line), picture) }));
}
