import { TOTAL_KINDS } from "./amount-labels";
import { COIN_ROUNDING } from "./check-total";
import { textOf } from "./lines";
import type { Entry } from "./list-entries";

const HIGHEST_TAX_SHARE = 0.25;

function isPayment({ kind }: Entry): boolean {
  return kind === "cash" || kind === "card";
}

function sumOf(entries: Entry[]): number {
  return entries.reduce((sum, { values }) => sum + (values.at(-1) ?? 0), 0);
}

/** Several tips in a row, each with a total of its own, are a menu of choices. */
function withoutSuggestedTips(entries: Entry[]): Entry[] {
  const startsPair = (index: number): boolean =>
    entries[index]?.hasRate === true &&
    (entries[index].kind ?? "tip") === "tip" &&
    entries[index + 1]?.kind === "total";
  const startsSuggestion = (index: number): boolean =>
    startsPair(index) && (startsPair(index - 2) || startsPair(index + 2));
  return entries.filter((_, index) => !startsSuggestion(index) && !startsSuggestion(index - 1));
}

/** Payments that add up to a total count as one, so that no part is taken for the whole. */
function withPaymentsJoined(entries: Entry[]): Entry[] {
  const payments = entries.filter(isPayment);
  const sum = sumOf(payments);
  const isTotal = entries.some(({ kind, values }) => TOTAL_KINDS.includes(kind) && values.includes(sum));
  if (payments.length < 2 || !isTotal) return entries;
  return entries
    .filter((entry) => !isPayment(entry) || entry === payments[0])
    .map((entry) => (isPayment(entry) ? { ...entry, kind: "card", values: [sum] } : entry));
}

/** A hotel's folio may print no total, only charges and the payments that bring its balance to zero. */
function withSettledTotal(entries: Entry[]): Entry[] {
  const totals = entries.filter(({ kind }) => TOTAL_KINDS.includes(kind));
  const [balance] = totals;
  if (totals.length !== 1 || balance?.kind !== "balance" || balance.values.at(-1) !== 0) return entries;
  const ledger = entries.slice(0, entries.indexOf(balance));
  const paid = sumOf(ledger.filter(isPayment));
  if (paid !== sumOf(ledger.filter((entry) => !isPayment(entry)))) return entries;
  const payment = ledger.findLast(isPayment) ?? balance;
  return [...entries, { ...payment, kind: "grand_total", values: [paid], isNegative: false }];
}

/** "Total includes tax" is followed by the total on some tills, and by the tax on others. So is a plain "Sum". */
function withIncludedTax(entries: Entry[]): Entry[] {
  const largest = Math.max(
    ...entries.flatMap(({ kind, values }) => (TOTAL_KINDS.includes(kind) ? values : [])),
  );
  return entries.map((entry, index) => {
    const [value, before] = [Math.max(...entry.values), entries[index - 1]];
    const repeatsTax = (before?.kind === "tax" || before?.hasRate) && before.values.at(-1) === value;
    const mayBeTax =
      (entry.kind === "gross_total" &&
        entries.slice(0, index).some(({ kind }) => TOTAL_KINDS.includes(kind))) ||
      (entry.kind === "total" && repeatsTax);
    return mayBeTax && value < HIGHEST_TAX_SHARE * largest ? { ...entry, kind: "tax" } : entry;
  });
}

/** "Net total" is before tax on an invoice, but some tills end with it, after the tax and the rounding. */
function withFinalNetTotal(entries: Entry[]): Entry[] {
  return entries.map((entry, index) => {
    if (entry.kind !== "subtotal" || !/\bnet ?(total|amt|amount)/i.test(textOf(entry.line))) return entry;
    const isSum = ({ kind }: Entry): boolean => kind === "subtotal" || TOTAL_KINDS.includes(kind);
    const [before, after] = [entries.slice(0, index).findLast(isSum), entries.slice(index + 1, index + 3)];
    const isFinal =
      (before ? sumOf([entry]) > sumOf([before]) - COIN_ROUNDING : entries[index - 1]?.kind === "tax") &&
      !after.some((next) => next.values.length === 1 && (next.kind === "tax" || isSum(next)));
    return isFinal ? { ...entry, kind: "grand_total" } : entry;
  });
}

/** Some tills call the change a balance. */
function withBalanceAsChange(entries: Entry[]): Entry[] {
  return entries.map((entry, index) => {
    const payment = entries[index - 1];
    if (entry.kind !== "balance" || !payment || !isPayment(payment) || sumOf([entry]) === 0) return entry;
    const kept = sumOf([payment]) - sumOf([entry]);
    const isChange = entries
      .slice(0, index)
      .some(({ kind, values }) => TOTAL_KINDS.includes(kind) && values.includes(kept));
    return isChange ? { ...entry, kind: "change" } : entry;
  });
}

/** A formal Japanese receipt gives its amount no label, and closes it with a dash so that no digit can be added. */
function withClosedAmount(entries: Entry[]): Entry[] {
  return entries.map((entry) =>
    !entry.kind && /^¥ ?[\d,. ]+[-一ー也]$/.test(textOf(entry.line))
      ? { ...entry, kind: "total", looksNegative: false }
      : entry,
  );
}

/** A "total" with a number to its right is a row of a table, in which that amount has lost its point. */
function withoutTableTotals(entries: Entry[]): Entry[] {
  return entries.map((entry) => {
    const [cell, another] = entry.cells;
    if (entry.kind !== "total" || !cell || another || cell.exact || !/[.,]\d\d\b/.test(cell.text))
      return entry;
    const isRow = entry.line.some(({ left, text }) => left > cell.left && /^\d{3,5}$/.test(text));
    return isRow ? { ...entry, kind: undefined } : entry;
  });
}

/** Corrects the labels that only their neighbours show to be misleading. */
export function tidyEntries(entries: Entry[]): Entry[] {
  const steps = [
    withoutSuggestedTips,
    withFinalNetTotal,
    withBalanceAsChange,
    withClosedAmount,
    withoutTableTotals,
    withIncludedTax,
    withSettledTotal,
    withPaymentsJoined,
  ];
  return steps.reduce((tidied, step) => step(tidied), entries);
}
