import { type Cell, type Line, plain } from "./lines";

const COMMON_WORDS =
  `restaurant restaurante ristorante trattoria pizzeria taqueria hamburger hamburgers burger burgers
  kitchen coffee bakery bistro grill steakhouse seafood chicken cuisine mexican italian chinese japanese market
  supermarket pharmacy apotheke company trading enterprise hardware stationery`.split(/\s+/);
/** Letters that worn or dotted print makes alike. */
const LOOK_ALIKES = ["mnh", "il1t!", "o0dqc", "uv", "ecf", "pf", "b8", "s5", "gq", "gc", "ao"];
const LEAST_REPEATED_LETTERS = 6;

function looksLike(one: string, other: string): boolean {
  return LOOK_ALIKES.some((group) => group.includes(one) && group.includes(other));
}

/** The one position at which the two differ, if the letters there look alike. */
function findSlip(read: string, meant: string): number | undefined {
  if (read.length !== meant.length) return undefined;
  const [at, another] = [...read].flatMap((letter, index) => (letter === meant[index] ? [] : [index]));
  return at !== undefined && another === undefined && looksLike(read.charAt(at), meant.charAt(at))
    ? at
    : undefined;
}

function inCaseOf(model: string, letters: string): string {
  return /\p{Ll}/u.test(model) ? letters : letters.toUpperCase();
}

function respellWord(word: string): string {
  const read = word.toLowerCase();
  if (read.length < 6 || COMMON_WORDS.includes(read)) return word;
  const lostThinLetter = (meant: string): boolean =>
    [...meant.matchAll(/[il]/g)].some(({ index }) => meant.slice(0, index) + meant.slice(index + 1) === read);
  const meant = COMMON_WORDS.find(
    (common) => common[0] === read[0] && (findSlip(read, common) !== undefined || lostThinLetter(common)),
  );
  return meant ? word.charAt(0) + inCaseOf(word, meant.slice(1)) : word;
}

export function respellWords(name: string): string {
  return name
    .replace(/[\p{L}\d]+/gu, respellWord)
    .replace(/ 5\/B$/, " S/B")
    .replace(/(?<= )NART\b/, "MART")
    .replace(/\bS[I0O]N(?=[. ]*BHD)/, "SDN")
    .replace(/(?<=\bSDN[. ]*)[B8E][HMN][D0O]\b/, "BHD")
    .replace(/\bGmb[HN]\b|\bGnbH\b/, "GmbH");
}

/** Where the name is printed again and read more surely, that reading settles a doubtful letter. */
function respellFromRepeat(name: string, surer: Cell[]): string {
  const letters = [...name.matchAll(/[a-z\d]/gi)];
  const read = letters.join("").toLowerCase();
  const texts = surer.map(({ text }) => plain(text).replace(/[^a-z\d]/g, ""));
  if (read.length < LEAST_REPEATED_LETTERS || texts.some((text) => text.includes(read))) return name;
  for (const text of texts) {
    for (let start = 0; start + read.length <= text.length; start++) {
      const slip = findSlip(read, text.slice(start, start + read.length));
      const letter = text.charAt(start + (slip ?? 0));
      if (slip === undefined || /\d/.test(letter)) continue;
      const at = letters[slip]?.index ?? 0;
      const model = /\d/.test(name.charAt(at)) ? name : name.charAt(at);
      return name.slice(0, at) + inCaseOf(model, letter) + name.slice(at + 1);
    }
  }
  return name;
}

/** Mends what OCR misread, where a common word or the name's second printing shows what was meant. */
export function respellName(name: string, cells: Cell[], lines: Line[]): string {
  if (cells.every(({ exact }) => exact)) return name;
  const confidence = Math.max(...cells.map((cell) => cell.confidence));
  const surer = lines.flat().filter((other) => other.confidence > confidence);
  return respellWords(respellFromRepeat(name, surer));
}
