import { v7 as uuid } from "uuid";
import { type Directory, readNamed } from "@/lib/company/directory";
import { toMoney } from "@/lib/money/amount";
import { formatMoney } from "@/lib/money/format-money";
import { readAmount } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import type { Line } from "@/lib/workflow/state";
import type { LineEditInput, LineInput } from "./input-schema";
import type { LineEdit } from "./record";

function readCategory(directory: Directory, index: number, name: string | null | undefined): string | null {
  return name ? readNamed(`lines.${index}.category`, directory.categories, name) : null;
}

/** A requester's lines, in minor units and ids. */
export function readLines(directory: Directory, lines: LineInput[]): Omit<Line, "covered">[] {
  const currency = directory.currency.code;
  return lines.map((line, index) => {
    if (line.currency !== undefined && line.currency !== currency) {
      throw invalidField(`lines.${index}.currency`, `Lines must be in the company's currency, ${currency}.`);
    }
    const amount = readAmount(`lines.${index}.amount`, line.amount, directory.currency);
    if (amount === 0) throw invalidField(`lines.${index}.amount`, "The amount must be more than zero.");
    const { date, merchant, paidBy } = line;
    const categoryId = readCategory(directory, index, line.category);
    return { id: uuid(), amount, currency, date, merchant, categoryId, note: line.note || null, paidBy };
  });
}

/** The lines after an approver's changes, which may lower or recategorise but never raise. */
export function editLines(
  directory: Directory,
  lines: Line[],
  changes: LineEditInput[],
): { lines: Line[]; edits: LineEdit[] } {
  const edited = new Map(lines.map((line) => [line.id, line]));
  const untouched = new Map(edited);
  const edits = changes.flatMap((change, index): LineEdit[] => {
    const line = untouched.get(change.id);
    if (!line)
      throw invalidField(`lines.${index}.id`, "Name each of this request's lines at most once, by its id.");
    untouched.delete(line.id);
    const path = `lines.${index}.amount`;
    const amount =
      change.amount === undefined ? line.amount : readAmount(path, change.amount, directory.currency);
    if (amount > line.amount) {
      const most = formatMoney(toMoney(line.amount, directory.currency));
      throw invalidField(path, `An approver cannot raise an amount. The most is ${most}.`);
    }
    const categoryId =
      change.category === undefined ? line.categoryId : readCategory(directory, index, change.category);
    if (amount === line.amount && categoryId === line.categoryId) return [];
    edited.set(line.id, { ...line, amount, categoryId });
    const before = { amount: line.amount, categoryId: line.categoryId };
    return [{ lineId: line.id, merchant: line.merchant, before, after: { amount, categoryId } }];
  });
  return { lines: [...edited.values()], edits };
}
