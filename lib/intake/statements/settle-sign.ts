import { t } from "@/lib/language";
import { quote, wordsOf } from "../tables/cells";
import { commonSign, hasPlus, inferSign, readsAsMoneyBack, SAMPLE_SIZE, signOf } from "./infer-sign";
import type { Layout } from "./layout";
import type { Answers, SpendIs } from "./options";
import type { Entry } from "./read-entry";
import type { Settled } from "./reading";
import { balanceMoves, type Movement, signThatLowers } from "./running-balance";
import { KIND_OF_MONEY_BACK, SURELY_MONEY_BACK } from "./vocabulary";

/** The option `spendIs`, and with it each entry's meaning. */
export interface Sign extends Settled<SpendIs> {
  isSpending(entry: Entry): boolean;
  /** What the file itself suggests, whatever was answered. */
  suggested?: SpendIs;
  /** Neither the amounts nor the balance tell one direction from the other. */
  lacksSigns?: boolean;
}

export function signedAs(value: SpendIs): Sign {
  return { value, isSpending: (entry) => signOf(entry) === value };
}

/** Debits or credits may be written negative throughout. An entry with the other sign is a reversal. */
function bySide(entries: Entry[]): Sign {
  const [debitSign, creditSign] = (["spending", "back"] as const).map((side) => {
    const onSide = entries.filter(({ direction }) => direction === side);
    return commonSign(onSide, 0) ?? "positive";
  });
  return {
    isSpending: (entry) =>
      entry.direction === "spending" ? signOf(entry) === debitSign : signOf(entry) !== creditSign,
  };
}

/**
 * Some banks head their columns from their own side. A card's debits raise its balance too, but they are most of its
 * rows, and its refunds are not among them.
 */
function areSidesSwapped(entries: Entry[], movements: Movement[], { isSpending }: Sign): boolean {
  const debits = new Set(entries.filter(isSpending).map(({ row }) => row));
  if (movements.length === 0 || debits.size * 2 > entries.length) return false;
  const refunds = entries.slice(0, SAMPLE_SIZE).filter(readsAsMoneyBack);
  if (refunds.length === 0 || !refunds.every(isSpending)) return false;
  const signed = movements.map((each) => ({
    ...each,
    amount: Math.abs(each.amount) * (debits.has(each.row) ? -1 : 1),
  }));
  return signThatLowers(signed) === "positive";
}

/** With no minus anywhere, a plus on some amounts marks the money that came back. */
function byPlus(entries: Entry[]): Sign | undefined {
  const count = entries.filter(hasPlus).length;
  return count > 0 && count < entries.length ? { isSpending: (entry) => !hasPlus(entry) } : undefined;
}

/** With no minus anywhere, a balance that goes both ways shows which way each row went. */
function byBalanceSteps(entries: Entry[], movements: Movement[]): Sign | undefined {
  const moves = balanceMoves(
    movements.map(({ balance = Number.NaN }) => balance),
    movements.map(({ amount }) => amount),
  );
  const lowered = new Map(
    movements.flatMap(({ row }, index) => (moves?.[index] ? [[row, moves[index] < 0]] : [])),
  );
  if (new Set(lowered.values()).size < 2) return undefined;
  const refunds = entries
    .slice(0, SAMPLE_SIZE)
    .filter((entry) => lowered.has(entry.row) && readsAsMoneyBack(entry));
  const isDebt = refunds.filter(({ row }) => lowered.get(row)).length * 2 > refunds.length;
  const mostLower = [...lowered.values()].filter(Boolean).length * 2 >= lowered.size;
  const spendingLowers = refunds.length > 0 ? !isDebt : mostLower;
  return {
    isSpending: (entry) =>
      lowered.has(entry.row) ? lowered.get(entry.row) === spendingLowers : !readsAsMoneyBack(entry),
  };
}

/** Where only credits are marked, the unmarked rest are debits; and the other way round. */
function signFromMarks(marked: Entry[], unmarked: Entry[]): SpendIs | undefined {
  const directions = new Set(marked.map(({ direction }) => direction));
  const minusIsDebit = marked.every(
    ({ amount, direction }) => amount.negative === (direction === "spending"),
  );
  if (directions.has("spending") && minusIsDebit) return "negative";
  const usual = commonSign(unmarked, 0);
  if (directions.size !== 1 || !usual) return undefined;
  return directions.has("back") || usual === "negative" ? usual : "negative";
}

/** With no minus anywhere, only its type or its description tells a refund from a purchase. */
function byWords(entries: Entry[], readsDescriptions: boolean): Sign | undefined {
  const isBack = ({ kind, merchant }: Entry): boolean =>
    (kind !== "" && KIND_OF_MONEY_BACK.test(wordsOf(kind))) ||
    (readsDescriptions && SURELY_MONEY_BACK.test(wordsOf(merchant)));
  const back = new Set(entries.filter(isBack));
  return back.size > 0 && back.size < entries.length
    ? { isSpending: (entry) => !back.has(entry) }
    : undefined;
}

/** `movements` have the amounts as written. An answer from an earlier import yields to the file, unless it overruled it then. */
export function settleSign(
  entries: Entry[],
  layout: Layout,
  movements: Movement[],
  given: SpendIs | undefined,
  recalled: Answers,
): Sign {
  const isUnsigned = !entries.some(({ amount, direction }) => amount.negative || direction);
  const shown = isUnsigned && (byPlus(entries) ?? byBalanceSteps(entries, movements));
  if (shown) return { ...shown, value: given };
  const typed = isUnsigned && byWords(entries, !given);
  if (typed) return { ...typed, value: given, lacksSigns: true };
  const marked = entries.filter(({ direction }) => direction);
  const unmarked = entries.filter(({ direction }) => !direction);
  const byMark = bySide(marked);
  const [example] = unmarked;
  if (!example) {
    const isSwapped = areSidesSwapped(entries, movements, byMark);
    return { isSpending: (entry) => byMark.isSpending(entry) !== isSwapped, value: given };
  }

  const lowers = marked.length === 0 ? signThatLowers(movements) : undefined;
  const suggested = signFromMarks(marked, unmarked) ?? inferSign(unmarked, layout, lowers);
  const value = given ?? (recalled.overrulesSign ? recalled.spendIs : (suggested ?? recalled.spendIs));
  const spendsIf = (sign: SpendIs) => (entry: Entry) =>
    entry.direction ? byMark.isSpending(entry) : signOf(entry) === sign;
  if (value) return { value, suggested, lacksSigns: isUnsigned, isSpending: spendsIf(value) };
  const negatives = unmarked.filter(({ amount }) => amount.negative).length;
  const message = t(
    "Is spending positive or negative in this file? Of {count} amounts, {negatives} are negative, and {cell} at {merchant} could be spending or a refund.",
    {
      count: unmarked.length,
      negatives,
      cell: quote(example.amount.cell),
      merchant: quote(example.merchant),
    },
  );
  // Either sign shows what else must be asked in the same round.
  return { isSpending: spendsIf("negative"), lacksSigns: isUnsigned, question: message };
}
