export const CARD_DIGITS = 4;

// A company with hundreds of cards has several that end in the same four digits, so its bank shows more.
const MOST_DIGITS = 6;

/** The end of a card or account number, however it is masked. No more of it is ever kept. */
export function lastDigits(written: string): string | undefined {
  // A spreadsheet may have written it as a number, with decimals or in thousands. Banks quote it to prevent that.
  const digits = /\d+$/.exec(written.slice(-60).replace(/[.,]00?\s*$|[\s\p{Pd}.,']/gu, ""))?.[0];
  // A spreadsheet drops the zeros from 0042.
  return digits?.slice(-MOST_DIGITS).padStart(CARD_DIGITS, "0");
}

/** Stands for the digits of a company statement's rows that name no card, such as the account's fees. */
export const NO_CARD = "none";
