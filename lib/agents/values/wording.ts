import type { Action } from "./question";

const TITLE_LENGTH = 120;
// Control characters, half of a surrogate pair, and marks that hide text or change its direction.
const UNSEEN = /[^\P{Cc}\t\n\r]|\p{Cs}|[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out the characters that would let a text look like another, so that a person sees what they approve. */
export function visible(text: string): string {
  return text.replace(
    UNSEEN,
    (mark) => `‹U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}

/** A program's name for something as words: `order_id` and `orderId` are "Order ID". */
export function inWords(name: string): string {
  const words = name
    .replace(
      /(\p{Ll}|\d)(\p{Lu})(?!\p{Lu})/gu,
      (_, last: string, first: string) => `${last} ${first.toLowerCase()}`,
    )
    .replaceAll("_", " ")
    .replace(/\b(id|url|iban|sku|sql)\b/g, (short) => short.toUpperCase())
    .trim();
  return visible(words.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) || name);
}

/** One line for lists and mail. It is empty for a value that has neither a tool nor a question. */
export function titleOf(actions: Action[]): string {
  const names = actions.map(({ name, description }) =>
    name === null ? visible(description ?? "") : inWords(name),
  );
  const letters = [...[...new Set(names)].join(", ").trim().replace(/\n.*/s, "").replace(/\s+/g, " ").trim()];
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH - 1).join("")}…` : letters.join("");
}

/** The letter tells a question's number from a request's. */
export function questionNumber(number: number): string {
  return `A${number}`;
}
