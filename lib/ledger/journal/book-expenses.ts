import { isDeepStrictEqual } from "node:util";
import type { Line } from "@/lib/expenses/graph/state";
import { isSpent, type RequestChange, type RequestRecord, repaidLines } from "@/lib/expenses/model/record";
import type { Additions, RequestsChanged } from "@/lib/expenses/store/save-requests";
import { totalOf } from "@/lib/money/amount";
import { convert, proportion } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { type CompanySettings, type Directory, type Lists, personOf } from "@/lib/org/company/directory";
import { today } from "@/lib/platform/clock";
import { extended } from "@/lib/platform/extended";
import { groupBy } from "@/lib/platform/group-by";
import { movedCorrections } from "./move-corrections";
import { bookingDay, costOf, type JournalEntry, type Posting, reversed } from "./postings";
import { type Dated, journalWrite, selectCorrectionsOf, selectStandingPostings } from "./store";

/** The tax that the company can claim back, in its own currency, and the account for it. */
function reclaimedTax(
  { taxCodes }: Lists,
  { currency }: RequestRecord,
  line: Line,
): { account: string; amount: number } {
  const code = taxCodes.find(({ id }) => id === line.taxCodeId);
  // With no code to say otherwise, tax in another currency is another country's, and stays part of the expense.
  const isReclaimed = code ? code.reclaimable : line.currency === currency;
  return {
    account: code?.id ?? "tax",
    amount: isReclaimed && line.tax ? proportion(line.converted, line.tax, line.amount) : 0,
  };
}

/** What one line of an approved claim costs, who paid, and what its holder owes of a company card's charge. */
function postingsOf(directory: CompanySettings & Lists, request: RequestRecord, line: Line): Posting[] {
  const tax = reclaimedTax(directory, request, line);
  const cost = costOf(request, line, line.converted - tax.amount);
  const other = (account: string, amount: number): Posting => ({
    ...cost,
    account,
    amount,
    isSpending: false,
  });
  const charged = convert(line.amount, currencyOf(line.currency), line.rate ?? "1", directory.currency);
  const paid =
    line.paidBy === "company"
      ? [
          {
            ...other("receivable", charged - line.converted),
            personId: line.cardHolderId ?? request.requesterId,
          },
          other("card", -charged),
        ]
      : // A claim that comes to less than nothing is a debt.
        [other(totalOf(repaidLines(request)) < 0 ? "receivable" : "payable", -line.converted)];
  return [cost, { ...cost, ...tax }, ...paid].filter(({ amount }) => amount !== 0);
}

/** Whether a change to a line changes how it is booked. */
const codingOf = ({ categoryId, taxCodeId, tax, fields, personal }: Line): unknown[] => [
  personal ?? null,
  categoryId,
  taxCodeId ?? null,
  tax,
  fields ?? null,
];

function changedLines({ before, after }: RequestChange): Line[] {
  if (!before || !isSpent(before)) return isSpent(after) ? after.lines : [];
  if (!isSpent(after)) return before.lines;
  return after.lines.filter(
    (line, index) => !isDeepStrictEqual(codingOf(line), codingOf(before.lines[index] ?? line)),
  );
}

function entriesFor(directory: Directory, change: RequestChange, standing: Dated[]): JournalEntry[] {
  const { before, after } = change;
  // An entry from 0.1.0 may name no lines, and can then only be replaced whole.
  const isWhole = !isSpent(after) || standing.some(({ lineId }) => !lineId);
  const lines = isWhole ? after.lines : changedLines(change);
  const lineIds = new Set(lines.map(({ id }) => id));
  const undone = standing.filter(({ lineId }) => isWhole || lineIds.has(lineId ?? ""));
  const bookedOn = new Map(undone.map(({ lineId, date }) => [lineId, date]));
  const approvedOn = today(directory.timeZone);
  const made = (isSpent(after) ? lines : []).flatMap((line) => {
    const date = bookedOn.get(line.id) ?? ([line.date, approvedOn].sort()[0] as string);
    return postingsOf(directory, after, line).map((posting) => extended(posting, { date }));
  });

  const person = personOf(directory, after.requesterId).name;
  const byDay = (kind: "expense" | "reversal", memo: string, postings: Dated[]): JournalEntry[] =>
    [...groupBy(postings, ({ date }) => bookingDay(directory, date))].map(([date, own]) => ({
      kind,
      date,
      person,
      memo,
      requestId: after.id,
      postings: kind === "reversal" ? reversed(own) : own,
    }));
  return [...byDay("reversal", before?.title ?? "", undone), ...byDay("expense", after.title, made)];
}

/** Books approvals. One that is taken back is reversed as it was booked, and a recoded line is reversed and booked anew. */
export async function bookExpenses({ directory, changes }: RequestsChanged): Promise<Additions> {
  const booked = changes.filter((change) => changedLines(change).length > 0);
  const spentIds = booked.flatMap(({ before }) => (before && isSpent(before) ? before.id : []));
  const standing = groupBy(
    spentIds.length > 0 ? await selectStandingPostings(spentIds) : [],
    ({ requestId }) => requestId,
  );
  const entries = booked.flatMap((change) =>
    entriesFor(directory, change, standing.get(change.after.id) ?? []),
  );
  for (const { before, after } of booked)
    if (before && isSpent(before) && isSpent(after))
      entries.push(...movedCorrections(directory, before, after, await selectCorrectionsOf(after.id)));
  return { writes: { booked: journalWrite(entries) } };
}
