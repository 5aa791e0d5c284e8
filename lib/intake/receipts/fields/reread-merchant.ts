import { lengthOf } from "../text/choose-lines";
import { groupRows } from "../text/group-rows";
import type { LineReading } from "../text/read-line";
import type { PageText } from "../text/read-pages";
import { isWithin, type Script, type TextBox } from "../text/text-box";
import { findMerchant } from "./find-merchant";
import { type Found, plain, squash, toLine } from "./lines";
import { isAddress, KANA, LEGAL_FORM } from "./merchant-names";

const SCRIPTS: Record<string, Script> = { JPY: "japanese", VND: "vietnamese" };
const MOST_HEADING_LINES = 5;
const MOST_LINES = 8;
const LEAST_CONFIDENCE = 0.8;

/** The lines down to the first address, with those of which the main model could read nothing. */
function headingOf(boxes: TextBox[]): TextBox[] {
  const top = boxes.filter((box) => lengthOf(box) > 1.5).slice(0, MOST_HEADING_LINES);
  const addressAt = top.findIndex(({ text }) => isAddress(text));
  return addressAt < 0 ? top : top.slice(0, addressAt);
}

/** The second reading must add what the main model cannot see, and keep most of what it did see. */
function isBetter(script: Script, { text, confidence, weakest }: LineReading, box: TextBox): boolean {
  const letters = squash(text);
  const seen = [...squash(box.text)];
  const agrees = seen.filter((letter) => letters.includes(letter)).length >= 0.7 * seen.length;
  if (script === "vietnamese")
    return (
      plain(text) !== text.toLowerCase() &&
      agrees &&
      (confidence >= LEAST_CONFIDENCE || letters === seen.join(""))
    );
  // Kana come out of the main model as nothing, or as characters that look like them.
  const wasWhole = box.confidence > 0.9 && box.text.length > lengthOf(box) - 0.5;
  const isJapanese = KANA.test(text) || (agrees && /^\p{Script=Han}{2,}$/u.test(text));
  // Tesseract is seldom sure of a short name, but a character on which both agree shows that it is no logo.
  const sharesCharacter = seen.some((letter) => /\p{Script=Han}/u.test(letter) && letters.includes(letter));
  const isSure = (confidence >= LEAST_CONFIDENCE && weakest > 0.5) || (sharesCharacter && confidence >= 0.6);
  return isJapanese && isSure && (agrees || !wasWhole);
}

/** The merchant of a receipt from Japan or Vietnam, once the lines that may name it are read in that script. */
export async function rereadMerchant(
  { boxes, page, ocr }: PageText,
  currency: string | null,
): Promise<Found | null> {
  const script = SCRIPTS[currency ?? ""];
  if (!script || !ocr) return null;
  const findIn = (all: TextBox[]): Found | null => findMerchant(groupRows(all, page).map(toLine));
  const first = findIn(boxes);
  if (
    script === "japanese" &&
    first?.cells.every(({ text, confidence }) => confidence > 0.95 && /^[ -~]{4,}$/.test(text))
  )
    return null;
  const named = boxes.filter(
    (box) => LEGAL_FORM.test(box.text) || first?.cells.some(({ place }) => isWithin(place, box)),
  );
  const better = new Map<TextBox, TextBox>();
  for (const box of [...new Set([...named, ...headingOf(boxes)])].slice(0, MOST_LINES)) {
    const reading = await ocr.readIn(script, box);
    // Tesseract's confidence runs lower than the main model's, for which the rules were written.
    if (isBetter(script, reading, box)) better.set(box, { ...box, text: reading.text, confidence: 0.95 });
  }
  return better.size > 0 ? findIn(boxes.map((box) => better.get(box) ?? box)) : null;
}
