import type { OrtInferenceSession } from "paddleocr";

const BLANK = 0;
const LEAST_SPACE_CHANCE = 0.05;
const IN_NUMBER = /[\d.,:/-]/;

function likeliest(chances: Float32Array): number {
  let best = BLANK;
  for (let index = 1; index < chances.length; index++) {
    if ((chances[index] ?? 0) > (chances[best] ?? 0)) best = index;
  }
  return best;
}

/** `steps` holds the chance of each character at each step along the line: blank first, and space last. */
function promoteSpaces(steps: Float32Array[], characters: string[]): void {
  const space = characters.length;
  let previous = " ";
  let gap: Float32Array[] = [];
  for (const step of steps) {
    const index = (step[BLANK] ?? 0) > 0.5 ? BLANK : likeliest(step);
    if (index === BLANK) {
      gap.push(step);
      continue;
    }
    const character = characters[index - 1] ?? " ";
    const mayPart =
      previous !== " " && character !== " " && !(IN_NUMBER.test(previous) && IN_NUMBER.test(character));
    const spaced = gap.find((chances) => (chances[space] ?? 0) > LEAST_SPACE_CHANCE);
    if (mayPart && spaced) spaced[space] = 1;
    [previous, gap] = [character, []];
  }
}

/** The model learnt mostly from Chinese, so it runs words together unless a faint sign of a space is heeded. */
export function restoreSpaces(session: OrtInferenceSession, characters: string[]): OrtInferenceSession {
  const run = session.run.bind(session);
  session.run = async (feeds) => {
    const outputs = await run(feeds);
    const chances = Object.values(outputs)[0]?.data as Float32Array;
    const size = characters.length + 1;
    const steps = Array.from({ length: chances.length / size }, (_, step) =>
      chances.subarray(step * size, (step + 1) * size),
    );
    promoteSpaces(steps, characters);
    return outputs;
  };
  return session;
}
