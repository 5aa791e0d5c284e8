import { lengthOf } from "./choose-lines";
import type { Strip } from "./cut-out";
import { QUICK, type Read } from "./read-line";
import { turnedOver } from "./trace-lines";

/** In line heights: long enough to hold a word, and short enough to read quickly. */
const TELLING_LENGTH = 4.5;
const MOST_SAMPLES = 10;
const SURE = 0.85;
/** Zeros, eights and the crosses of a card's number read as well upside down. */
const ONLY_UPRIGHT = /^(?!.*xxx).*(\p{L}{4}|\p{Script=Han}{3}|[2-57].*\.\d\d)/iu;

/** A photo taken from above often lies on its head, with no EXIF tag to say so. */
export async function turnUpright(strips: Strip[], read: Read): Promise<Strip[]> {
  const misfit = (strip: Strip): number => Math.abs(lengthOf(strip) - TELLING_LENGTH);
  const sample = strips.filter((strip) => lengthOf(strip) > 2.5).sort((a, b) => misfit(a) - misfit(b));
  let lead = 0;
  for (const strip of sample.slice(0, MOST_SAMPLES)) {
    const { confidence, weakest, text } = await read(strip, QUICK);
    if (weakest > SURE && ONLY_UPRIGHT.test(text)) return strips;
    if (weakest > SURE && !/\p{L}/u.test(text)) continue;
    // Only sure readings count, since a script that the model lacks is unsure either way up.
    lead += (await read(turnedOver(strip), QUICK)).confidence ** 6 - confidence ** 6;
    if (lead < -0.6 || lead > 1.2) break;
  }
  return lead > 0.3 ? strips.map(turnedOver) : strips;
}
