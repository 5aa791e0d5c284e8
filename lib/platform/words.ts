import anyAscii from "any-ascii";

const MAX_WORD_LENGTH = 60;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The words of a text as a search compares them: in ASCII and lower case, so accents and case do not count. */
export function searchWords(text: string): string[] {
  const words = text
    .normalize("NFKC")
    .split(/[^\p{L}\p{N}\p{M}]+/u)
    .flatMap((run) =>
      UNSPACED_SCRIPT.test(run) ? Array.from(segmenter.segment(run), ({ segment }) => segment) : run,
    )
    .map((word) =>
      anyAscii(word)
        .toLowerCase()
        .replace(/[^a-z\d]/g, "")
        .slice(0, MAX_WORD_LENGTH),
    );
  return [...new Set(words.filter(Boolean))];
}
