import { blankOutDates } from "./parse-dates";

export interface PrintedAmount {
  /** In thousandths and without a sign, so that sums are exact in every currency. */
  value: number;
  hasDecimals: boolean;
  start: number;
  end: number;
}

export const THOUSANDTHS = 1000;

const WHOLE = String.raw`[1-9]\d{0,2}(?:[.,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|0|[1-9]\d{0,8}|(?<=^|[\s$:-])(?=[.,]\d\d)`;

function amountPattern(decimals: string): RegExp {
  return new RegExp(String.raw`(?<!\d[.,]?)(${WHOLE})(?: ?[.,] ?(${decimals}))?(?![.,]?\d)`, "g");
}

const TWO_DECIMALS = amountPattern(String.raw`\d\d|[-–]`);
// Where a currency has three decimals, "12.500" is twelve and a half.
const THREE_DECIMALS = /(?<!\d[.,]?)([1-9]\d{0,2}(?:,\d{3})+|\d{1,9})(?:[.,] ?(\d{2,3}))?(?![.,]?\d)/g;

function blank(match: string): string {
  return " ".repeat(match.length);
}

/** Every step keeps the length, so that positions hold for the text as printed. */
function onlyAmountsIn(text: string): string {
  return blankOutDates(text)
    .replace(/(?<=\$\d+)[: ](?=\d\d$)|(?<=\d)€(?=\d\d$)/, ".")
    .replace(/\d+(?:[.,]\d+)? ?%|\d\d?:\d\d(?::\d\d)?/g, blank)
    .replace(/(?<=\d[.,]\d)[OoCD](?![a-z])|(?<=\d[.,])[Oo](?=[\dOo])|(?<=[.,][Oo])[Oo]|O(?=\.\d\d)/g, "0");
}

export function toDecimal(value: number, digits: number): string {
  return (value / THOUSANDTHS).toFixed(digits);
}

export function parseAmounts(text: string, currencyDigits: number): PrintedAmount[] {
  const matches = onlyAmountsIn(text).matchAll(currencyDigits === 3 ? THREE_DECIMALS : TWO_DECIMALS);
  return [...matches].map(({ 0: printed, 1: whole = "", 2: decimals, index }) => ({
    value: Number(whole.replace(/\D/g, "") + (decimals ?? "").replace(/\D/, "").padEnd(3, "0")),
    hasDecimals: decimals !== undefined,
    start: index,
    end: index + printed.length,
  }));
}
