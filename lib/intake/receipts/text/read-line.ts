import { cutOut, type GreyPicture, type Strip, stretchContrast } from "./cut-out";
import type { OcrModels } from "./ocr-models";

export interface LineReading {
  text: string;
  /** The mean chance of its characters, and that of its least sure letter or digit. */
  confidence: number;
  weakest: number;
}

/** How a line is shown to the model: its size in pixels for each line height, and the share of its height kept. */
export interface Framing {
  width: number;
  height: number;
  kept: number;
}

export type Read = (strip: Strip, framing: Framing) => Promise<LineReading>;

/** Lower and with thin margins, which takes half the time. */
export const QUICK: Framing = { width: 44, height: 32, kept: 0.82 };
/** At the size that the model learnt, and a little wider, for narrow print. */
export const CAREFUL: Framing = { width: 56, height: 48, kept: 0.95 };
/** For a name or a total that is printed at twice the height. */
export const STRETCHED: Framing = { width: 84, height: 40, kept: 0.9 };
/** For a total that is printed at twice the width. */
export const SQUEEZED: Framing = { width: 30, height: 48, kept: 0.95 };

const MOST_LINE_WIDTH = 3200;
const LEAST_SPACE_CHANCE = 0.05;
const IN_NUMBER = /[\d.,:/-]/;

/** The model learnt mostly from Chinese, so it runs words together unless a faint sign of a space is heeded. */
function isSpace(chance: number, before: string, after: string, isWideGap: boolean): boolean {
  const splitsNumber =
    IN_NUMBER.test(before) && IN_NUMBER.test(after) && !(isWideGap && /\d\d/.test(before + after));
  return chance > (splitsNumber ? 0.5 : LEAST_SPACE_CHANCE);
}

function decode(steps: Float32Array, characters: string[]): LineReading {
  const chances: number[] = [];
  let [text, previous, lastStep, spaceChance] = ["", 0, 0, 0];
  for (let step = 0; step < steps.length / 3; step++) {
    const [index = 0, chance = 0, chanceOfSpace = 0] = steps.subarray(3 * step);
    const character = characters[index] ?? "";
    if (character.trim() === "") spaceChance = Math.max(spaceChance, chanceOfSpace);
    else if (index === previous) chances.push(Math.max(chances.pop() ?? 0, chance));
    else {
      const isWideGap = step - lastStep > (1.6 * step) / text.length;
      text += isSpace(spaceChance, text.slice(-1), character, isWideGap) ? ` ${character}` : character;
      chances.push(chance);
      [spaceChance, lastStep] = [0, step];
    }
    previous = index;
  }
  const mean = chances.reduce((sum, chance) => sum + chance, 0) / Math.max(1, chances.length);
  // The model wavers between a point and a comma, or between two forms of a sign, which changes nothing.
  const printed = [...text.replaceAll(" ", "")];
  const ofLetters = chances.filter((_, at) => /[\p{L}\d]/u.test(printed[at] ?? ""));
  // A confidence of 1 is kept for a PDF's own text.
  return {
    text: text.trim(),
    confidence: Math.min(0.999, mean),
    weakest: ofLetters.length > 0 ? Math.min(...ofLetters) : mean,
  };
}

export async function readLine(
  models: OcrModels,
  picture: GreyPicture,
  strip: Strip,
  framing: Framing,
): Promise<LineReading> {
  const trim = (1 - framing.kept) * strip.height;
  const trimmed = { ...strip, width: strip.width - trim, height: strip.height - trim };
  const wanted = Math.min(MOST_LINE_WIDTH, (framing.width * trimmed.width) / strip.height);
  const size = { width: 8 * Math.max(4, Math.round(wanted / 8)), height: framing.height };
  const line = cutOut(picture, trimmed, size);
  return decode(await models.recognize(stretchContrast(line)), models.characters);
}
