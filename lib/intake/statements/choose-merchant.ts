import { groupBy } from "@/lib/platform/group-by";
import { type Cell, isBlank, textOf, wordsOf } from "../tables/cells";
import { bestNamed, type Column, holds, variety } from "../tables/columns";
import type { Layout } from "./layout";
import { readAmount } from "./read-amount";
import {
  BARE_NAME,
  DESCRIPTION,
  KIND_OF_ROW,
  MERCHANT,
  NOT_MERCHANT,
  OWN_ACCOUNT,
  PARTY,
  PAYER,
  PLACEHOLDER,
  REMARK,
  STATUS,
  WAY_OF_PAYING,
} from "./vocabulary";

/** Where a row's merchant is looked for. */
interface MerchantColumns extends Pick<Layout, "descriptions" | "lastResorts" | "holder" | "payer"> {
  /** Equally likely to hold it. With more than one, the person must choose. */
  candidates: Column[];
}

const ENOUGH_ROWS = 3;
const IBAN = /^[A-Z]{2}\d\d[A-Z\d ]{10,38}$/;

export function holdsIbans(column: Column): boolean {
  return holds(column, (cell) => IBAN.test(textOf(cell)));
}

/** Words, and not an amount, an account number or an id. */
function isWording(cell: Cell): boolean {
  const text = textOf(String(cell).slice(0, 200));
  return /\p{L}/u.test(text) && !readAmount(cell) && !IBAN.test(text) && !/^\S*\d{5}\S*$/.test(text);
}

/** Time zones, currencies, countries and a bank's codes are no merchants, even where there is nothing else. */
function holdsCodes(column: Column): boolean {
  return holds(column, (cell) => /^[A-Z]{1,4}$/.test(textOf(cell)));
}

function saysWho({ sample }: Column): boolean {
  return sample.map(wordsOf).some((words) => !PLACEHOLDER.test(words) && !WAY_OF_PAYING.test(words));
}

/** Of "Description 1" and "Description 2", the one that is half banking words says how, and the other says who. */
function yieldsToTwin(column: Column, described: Column[]): boolean {
  const stemOf = ({ words }: Column): string => words.replace(/ ?\d+$/, "");
  const saysHow = (each: Column): boolean =>
    holds(each, (cell) => {
      const words = wordsOf(cell).match(/\p{L}+/gu) ?? [];
      return words.filter((word) => WAY_OF_PAYING.test(word)).length * 2 >= words.length;
    });
  const twins = described.filter((other) => stemOf(other) === stemOf(column) && other.fill >= 0.5);
  return saysHow(column) && twins.some((twin) => !saysHow(twin) && variety(twin) >= variety(column));
}

function lettersIn({ sample }: Column): number {
  return [...new Set(sample)].join("").replace(/\P{L}/gu, "").length;
}

/** The name on one side or the other of most payments. With no payer's column, it must be its column's only name. */
function findHolder(parties: Column[], payer: Column | undefined): string | undefined {
  const [payee] = parties;
  if (!payer || !payee) {
    const varied = parties.find((column) => variety(column) > 1);
    const isBesideEach = ({ top }: Column): unknown =>
      varied?.top.every((cell, index) => isBlank(cell) || !isBlank(top[index]));
    return (
      textOf(parties.find((column) => variety(column) === 1 && isBesideEach(column))?.sample[0]) || undefined
    );
  }
  const names = groupBy([...payer.top, ...payee.top].map(textOf).filter(Boolean), (name) => name);
  const [name, uses = []] = [...names].sort(([, one], [, other]) => other.length - one.length)[0] ?? [];
  return uses.length * 2 > payer.top.length && payer.top.map(textOf).includes(name ?? "") ? name : undefined;
}

/** Where no header helps: the name beside the other party's IBAN, or the column with far the most different text. */
function likeliest(texts: Column[], all: Column[]): Column[] {
  const named = texts.find(({ index }) => {
    const left = all[index - 1];
    const isOwn = left?.fill === 1 && variety(left) === 1;
    return left && !isOwn && holdsIbans(left);
  });
  if (named) return [named];
  const filled = texts.filter(({ fill }) => fill >= 0.5);
  const mostVaried = Math.max(...filled.map(variety));
  const varied = filled.filter((column) => mostVaried < ENOUGH_ROWS || variety(column) >= mostVaried * 0.75);
  const most = Math.max(...varied.map(lettersIn));
  const rivals = varied.filter((column) => lettersIn(column) * 2 > most);
  return rivals.filter(
    (column) => column === rivals.find(({ sample }) => String(sample) === String(column.sample)),
  );
}

/** Ranks the columns that have no other use, by their headers and then by their values. */
export function chooseMerchant(unused: Column[], all: Column[]): MerchantColumns {
  const filled = unused
    .filter(({ sample }) => sample.length > 0)
    .sort((one, other) => variety(other) - variety(one));
  const usable = filled.filter(
    ({ words }) => ![NOT_MERCHANT, STATUS, OWN_ACCOUNT].some((pattern) => pattern.test(words)),
  );
  const headed = (patterns: RegExp[]): Column[] => [
    ...new Set(patterns.flatMap((pattern) => usable.filter(({ words }) => pattern.test(words)))),
  ];
  const parties = headed(PARTY).filter((column) => saysWho(column) && !holdsIbans(column));
  const payers = parties.length > 0 ? headed([PAYER]) : [];
  const described = headed(DESCRIPTION).sort(
    (one, other) => Number(KIND_OF_ROW.test(one.words)) - Number(KIND_OF_ROW.test(other.words)),
  );
  const others = usable.filter(
    (column) =>
      ![BARE_NAME, PAYER, KIND_OF_ROW].some((pattern) => pattern.test(column.words)) &&
      holds(column, isWording),
  );

  // The holder's name is on every row and hardly varies, and so does a label such as "Order".
  const mostVaried = Math.max(0, ...[...parties, ...described].map(variety));
  const hasParty = bestNamed(unused, PARTY).some(({ words }) => !NOT_MERCHANT.test(words));
  const names = headed([BARE_NAME]).filter(
    (column) => column.fill < 1 || variety(column) * 2 > Math.max(mostVaried, hasParty ? 2 : 0),
  );
  const hasVariedText = others.some((column) => column.fill >= 0.5 && variety(column) >= ENOUGH_ROWS);
  const isLabel = (column: Column): boolean =>
    !saysWho(column) ||
    ((column.fill === 1 || column.sample.length >= ENOUGH_ROWS) &&
      variety(column) === 1 &&
      (mostVaried > 1 || hasVariedText));
  const telling = described.filter((column) => !isLabel(column) && !yieldsToTwin(column, described));
  const named = [...new Set([...parties, ...payers, ...names, ...telling])];

  const guessed = likeliest(others.filter(saysWho), all);
  const isEnough = named.some((column) => column.fill >= 0.5) || guessed.length !== 1;
  const remarks = headed([REMARK]).filter((column) => holds(column, isWording) && !holdsCodes(column));
  const descriptions = [...new Set([...named, ...(isEnough ? [] : guessed), ...described])];
  const rest = others
    .filter((column) => !holdsCodes(column))
    .sort((one, other) => lettersIn(other) - lettersIn(one));
  const labels = filled.filter(({ words }) => KIND_OF_ROW.test(words) || /categor/.test(words));

  const empty = bestNamed(
    unused.filter(({ fill }) => fill === 0),
    MERCHANT,
  );
  const choices = [descriptions.slice(0, 1), guessed, likeliest(others, all), empty.slice(0, 1)];
  return {
    candidates: choices.find((choice) => choice.length > 0) ?? [],
    descriptions: [...descriptions, ...remarks],
    lastResorts: [...rest, ...labels],
    holder: findHolder(parties, payers[0]),
    payer: payers[0],
  };
}
