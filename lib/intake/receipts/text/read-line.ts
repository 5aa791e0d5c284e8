import { cutOut, type GreyPicture, type Strip, stretchContrast } from "./cut-out";
import type { OcrModels } from "./ocr-models";

export interface LineReading {
  text: string;
  /** The mean chance of its characters, and that of the least sure. */
  confidence: number;
  weakest: number;
}

const LINE_HEIGHT = 48;
const MOST_LINE_WIDTH = 3200;
const BLANK = 0;
const LEAST_SPACE_CHANCE = 0.05;
const IN_NUMBER = /[\d.,:/-]/;

function likeliest(chances: Float32Array): number {
  let best = BLANK;
  for (let index = 1; index < chances.length && (chances[best] ?? 0) <= 0.5; index++) {
    if ((chances[index] ?? 0) > (chances[best] ?? 0)) best = index;
  }
  return best;
}

function decode(steps: Float32Array, characters: string[]): LineReading {
  const chances: number[] = [];
  let [text, previous, spaceChance, gap] = ["", BLANK, 0, 0];
  for (let start = 0; start < steps.length; start += characters.length) {
    const step = steps.subarray(start, start + characters.length);
    const index = likeliest(step);
    const [character = "", chance = 0] = [characters[index], step[index]];
    gap += 1;
    if (character.trim() === "") spaceChance = Math.max(spaceChance, step.at(-1) ?? 0);
    else if (index === previous) chances.push(Math.max(chances.pop() ?? 0, chance));
    else {
      // The model learnt mostly from Chinese, so it runs words together unless a faint sign of a space is heeded.
      const isInNumber = IN_NUMBER.test(text.slice(-1)) && IN_NUMBER.test(character);
      const isWideGap =
        /\d\d/.test(text.slice(-1) + character) && gap > (1.6 * start) / characters.length / text.length;
      text +=
        spaceChance > (isInNumber && !isWideGap ? 0.5 : LEAST_SPACE_CHANCE) ? ` ${character}` : character;
      chances.push(chance);
      [spaceChance, gap] = [0, 0];
    }
    previous = index;
  }
  const mean = chances.reduce((sum, chance) => sum + chance, 0) / Math.max(1, chances.length);
  // A confidence of 1 is kept for a PDF's own text.
  return { text: text.trim(), confidence: Math.min(0.999, mean), weakest: Math.min(mean, ...chances) };
}

/** Time grows with the line's width, so a `stretch` below 1 reads faster. */
export async function readLine(
  models: OcrModels,
  picture: GreyPicture,
  area: Strip,
  stretch: number,
): Promise<LineReading> {
  const wanted = Math.min(MOST_LINE_WIDTH, (stretch * LINE_HEIGHT * area.width) / area.height);
  const size = { width: 8 * Math.max(4, Math.round(wanted / 8)), height: LINE_HEIGHT };
  return decode(await models.recognize(stretchContrast(cutOut(picture, area, size))), models.characters);
}
