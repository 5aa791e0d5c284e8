import { Image, type RecognitionService } from "paddleocr";
import type { Picture } from "../files/receipt-file";
import { type Area, findTextAreas, sizeOf } from "./find-text-areas";
import type { TextBox } from "./group-rows";
import { loadOcrModels } from "./ocr-models";

/** The length of text read on one page, in line heights. Time grows in step with it. */
const LENGTH_BUDGET = 800;
const HEADING_AREAS = 8;
const LEAST_CONFIDENCE = 0.5;
const SURELY_UPRIGHT = 0.85;

function lengthOf(area: Area): number {
  const { width, height } = sizeOf(area);
  return width / Math.max(1, height);
}

const quarterTurn = ([a, b, c, d]: Area): Area => [b, c, d, a];
const halfTurn = ([a, b, c, d]: Area): Area => [c, d, a, b];

/** One area a call: given several, the library pads each to the widest, which takes far longer. */
async function readArea(recognizer: RecognitionService, image: Image, area: Area): Promise<TextBox> {
  const [topLeft, topRight, bottomRight] = area;
  const size = sizeOf(area);
  const [result] = await recognizer.run(image, [{ ...topLeft, ...size, points: area }]);
  return {
    text: result?.text.trim() ?? "",
    confidence: result?.confidence ?? 0,
    x: (topLeft.x + bottomRight.x) / 2,
    y: (topLeft.y + bottomRight.y) / 2,
    angle: Math.atan2(topRight.y - topLeft.y, topRight.x - topLeft.x),
    ...size,
  };
}

/** A photo taken from above often lies on its side or its head, with no EXIF tag to say so. */
async function turnUpright(recognizer: RecognitionService, image: Image, found: Area[]): Promise<Area[]> {
  const tall = found.filter((area) => lengthOf(area) < 0.5).length;
  const wide = found.filter((area) => lengthOf(area) > 2).length;
  const areas = tall > wide ? found.map(quarterTurn) : found;
  const sample = areas.filter((area) => lengthOf(area) > 3 && lengthOf(area) < 12).slice(0, 4);

  async function confidenceOf(someAreas: Area[]): Promise<number> {
    let sum = 0;
    for (const area of someAreas) sum += (await readArea(recognizer, image, area)).confidence;
    return sum / someAreas.length;
  }

  const asFound = await confidenceOf(sample);
  const isUpsideDown = asFound < SURELY_UPRIGHT && (await confidenceOf(sample.map(halfTurn))) > asFound + 0.1;
  return isUpsideDown ? areas.map(halfTurn) : areas;
}

/** On a dense page the longest lines are left out: they are terms and conditions, not fields. */
function withinBudget(areas: Area[]): Area[] {
  const fromTop = areas.toSorted((a, b) => a[0].y - b[0].y);
  const shortestFirst = fromTop.slice(HEADING_AREAS).sort((a, b) => lengthOf(a) - lengthOf(b));
  let spent = 0;
  return [...fromTop.slice(0, HEADING_AREAS), ...shortestFirst].filter((area) => {
    spent += lengthOf(area);
    // Labels and amounts are short, and a long till roll is made of little else.
    return spent <= (lengthOf(area) < 12 ? 3 * LENGTH_BUDGET : LENGTH_BUDGET);
  });
}

export async function recognizeText(picture: Picture): Promise<TextBox[]> {
  if (Math.min(picture.width, picture.height) < 32) return [];
  const { detector, recognizer } = await loadOcrModels();
  const image = new Image(picture.width, picture.height, 3, picture.data);
  const areas = await turnUpright(recognizer, image, await findTextAreas(detector, picture));
  const boxes: TextBox[] = [];
  for (const area of withinBudget(areas)) boxes.push(await readArea(recognizer, image, area));
  return boxes.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
}
