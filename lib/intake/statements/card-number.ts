export const CARD_DIGITS = 4;

/** The end of a card or account number, however it is masked. No more of it is ever kept. */
export function lastDigits(written: string): string | undefined {
  // A spreadsheet may have written it as a number, with decimals or in thousands.
  const digits = /\d+$/.exec(written.slice(-60).replace(/[.,]00?\s*$|[\s\p{Pd}.,]/gu, ""))?.[0];
  // A spreadsheet drops the zeros from 0042.
  return digits?.slice(-CARD_DIGITS).padStart(CARD_DIGITS, "0");
}
