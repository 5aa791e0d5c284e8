import { sumOf } from "@/lib/money/arithmetic";
import { isCurrencyCode } from "@/lib/money/currencies";
import { textOf, wordsOf } from "../tables/cells";
import { bestNamed, type Column, holds, isUnheaded, variety } from "../tables/columns";
import { type Direction, readAmount } from "./read-amount";
import { currencySignIn } from "./read-currency";
import * as vocabulary from "./vocabulary";

const { AMOUNT, BALANCE, BILLED, CREDIT, CURRENCY, DEBIT, FEE, FOREIGN, LOOSE_AMOUNT, NOT_AMOUNT } =
  vocabulary;

export function holdsAmounts(column: Column): boolean {
  return holds(column, (cell) => readAmount(cell) !== undefined);
}

export function couldBeCharged({ words }: Column): boolean {
  return !BALANCE.test(words) && !FOREIGN.test(words) && !NOT_AMOUNT.test(words);
}

/** A debit or a credit column. It may be empty, in a month with no refunds. */
export function findSide(columns: Column[], side: "debit" | "credit"): Column | undefined {
  const [own, other] = side === "debit" ? [DEBIT, CREDIT] : [CREDIT, DEBIT];
  const named = columns.filter(
    (column) => own.test(column.words) && !other.test(column.words) && couldBeCharged(column),
  );
  const billedFirst = [...named.filter(({ words }) => BILLED.test(words)), ...named];
  // "No" is a debit in Vietnamese only with its accent; in English it numbers the rows.
  return billedFirst.find(
    (column) =>
      !/^no\W*$/i.test(column.header) &&
      (column.sample.every((cell) => !/[\p{L}\d]/u.test(String(cell))) ||
        column.sample.some((cell) => readAmount(cell))),
  );
}

export function hasDecimals({ sample }: Column): boolean {
  return sample.some((cell) => /[.,]/.test(String(cell)));
}

export function isHeadedAsAmount({ words }: Column): boolean {
  return AMOUNT.test(words) || LOOSE_AMOUNT.test(words);
}

/** Headed "Amount" and nothing more. */
function isPlainAmount({ words }: Column): boolean {
  return AMOUNT.test(words) && words.replace(AMOUNT, "").replace(/\d/g, "").trim() === "";
}

/** The share of rows that have an amount other than zero here. */
function shareUsed({ fill, sample }: Column): number {
  return (fill * sample.filter((cell) => /[1-9]/.test(String(cell))).length) / sample.length;
}

/** The columns that are equally likely to be the amount. With more than one, the person must choose. */
export function amountCandidates(columns: Column[]): Column[] {
  const possible = columns.filter((column) => couldBeCharged(column) && holdsAmounts(column));

  // Every transaction has an amount. A column that is blank or zero where another is not holds a part, such as postage.
  const plain = possible.filter((column) => isPlainAmount(column) && shareUsed(column) > 0);
  const fullest = Math.max(
    0,
    ...(plain.length > 0 ? plain : possible.filter(isHeadedAsAmount)).map(shareUsed),
  );
  const used = possible.filter((column) => shareUsed(column) > fullest * 0.75);
  const numeric = used.length > 0 ? used : possible;
  const named = numeric.filter(({ words }) => AMOUNT.test(words));
  const claims = [
    named.filter(({ words }) => BILLED.test(words)),
    named.filter(({ header }) => currencySignIn(header)),
    named.filter(isPlainAmount),
    named,
    // Beside a gross amount and its fee, the net one is what the account gained or lost.
    columns.some(({ words }) => FEE.test(words))
      ? numeric.filter(({ words }) => /^net(t?o)?$/.test(words))
      : [],
    bestNamed(numeric, [LOOSE_AMOUNT]),
    // Where no header names the amount, decimals or signs set amounts apart from account and cheque numbers.
    numeric.filter(
      (column) => hasDecimals(column) && holds(column, (cell) => readAmount(cell)?.negative === true),
    ),
    numeric.filter(hasDecimals),

    numeric,
  ];
  const best = claims.find((claim) => claim.length > 0) ?? [];
  const [first] = best;
  if (first && findOtherCurrencies(best, first).length === best.length - 1 && sumOf(best, shareUsed) < 1.01)
    return [first];
  return first && best.every(({ sample }) => String(sample) === String(first.sample)) ? [first] : best;
}

/** Where each currency has a column of its own, as in "CAD$" and "USD$", and a row fills one: all but the chosen. */
export function findOtherCurrencies(columns: Column[], amount: Column | undefined): Column[] {
  const isCurrency = ({ words }: Column): boolean => isCurrencyCode(words.toUpperCase());
  return amount && isCurrency(amount)
    ? columns.filter((column) => column !== amount && isCurrency(column) && holdsAmounts(column))
    : [];
}

function kindOf({ words }: Column): "foreign" | "billed" | "plain" {
  return FOREIGN.test(words) ? "foreign" : BILLED.test(words) ? "billed" : "plain";
}

/** The currency of this amount, and not of another amount in the same row. */
export function findCurrency(columns: Column[], amount: Column): Column | undefined {
  // Unknown codes count too, so that their rows are skipped and not read in another currency.
  // "Valuta" is also a value date.
  const all = columns.filter((column) =>
    CURRENCY.test(column.words)
      ? holds(column, (cell) => !/\d/.test(String(cell)))
      : (Math.abs(column.index - amount.index) === 1 ||
          (column.fill === 1 && variety(column) === 1 && !NOT_AMOUNT.test(column.words))) &&
        !vocabulary.MERCHANT.some((pattern) => pattern.test(column.words)) &&
        holds(column, (cell) => isCurrencyCode(textOf(cell))),
  );
  const hasItsOwn = (owner: Column): boolean =>
    kindOf(owner) !== "plain" && all.some((column) => kindOf(column) === kindOf(owner));
  const followsAnother = ({ index }: Column): boolean => {
    const left = columns[index - 1];
    if (!left || left === amount || hasItsOwn(left)) return false;
    return AMOUNT.test(left.words) && kindOf(left) !== kindOf(amount);
  };
  const distance = ({ index }: Column): number => Math.abs(index - amount.index - 0.1);
  const nearest = all.toSorted((one, other) => distance(one) - distance(other));
  if (hasItsOwn(amount)) return nearest.find((column) => kindOf(column) === kindOf(amount));
  if (currencySignIn(amount.header)) return undefined;
  return nearest.find((column) => kindOf(column) !== "foreign" && !followsAnother(column));
}

export function directionOf(label: string): Direction | undefined {
  const words = wordsOf(label);
  if (label === "-" || vocabulary.MARKS_SPENDING.test(words)) return "spending";
  if (label === "+" || vocabulary.MARKS_MONEY_BACK.test(words)) return "back";
}

/** A column that says debit or credit for each row. */
export function findIndicator(columns: Column[]): Column | undefined {
  return columns.find((column) => {
    const { words, sample } = column;
    if (!holds(column, (cell) => directionOf(textOf(cell)) !== undefined)) return false;
    if (vocabulary.DIRECTION.test(words) || (DEBIT.test(words) && CREDIT.test(words))) return true;
    if (vocabulary.KIND_OF_ACCOUNT.test(words)) return false;
    // Under another header, a column of "C" may mean cleared, and one of "IN" India.
    const directions = new Set(sample.map((cell) => directionOf(textOf(cell))));
    if (directions.has(undefined)) return false;
    // Many cards mark their credits alone, in a column that is otherwise blank.
    if (sample.every((cell) => wordsOf(cell) === "cr" || (column.fill < 1 && wordsOf(cell) === "credit")))
      return isUnheaded(column) || column.fill < 1;
    return directions.size === 2 || sample.every((cell) => /^(debit|dbit|dr)$/.test(wordsOf(cell)));
  });
}
