import type { Directory } from "@/lib/company/directory";
import { daysBetween } from "@/lib/platform/clock";
import type { Finding } from "@/lib/policy/core/facts";
import type { RequestRecord } from "@/lib/requests/record";
import { type Clue, priceText, toFinding } from "./evidence";

const OLD_EXPENSE_DAYS = 90;

type Request = Pick<RequestRecord, "kind" | "requesterId" | "lines">;

export function isOld(date: string, submittedOn: string): boolean {
  return daysBetween(date, submittedOn) > OLD_EXPENSE_DAYS;
}

/** What a request's own lines give away. */
export function findInLines(
  directory: Directory,
  { kind, requesterId, lines }: Request,
  submittedOn: string,
): Finding[] {
  const clues = (describe: (line: Request["lines"][number]) => string | false): Clue[] =>
    lines.flatMap((line) => describe(line) || []).map((evidence) => ({ evidence }));
  const ownRate = clues(
    ({ rateSetBy, currency, rate }) => rateSetBy === requesterId && `${currency} at ${rate}`,
  );
  const overCap = clues(({ categoryId, converted, merchant }) => {
    const { name, cap = null } = directory.categories.find(({ id }) => id === categoryId) ?? {};
    return (
      cap !== null &&
      converted > cap &&
      `${merchant} is over the ${priceText({ amount: cap, currency: directory.currency.code })} cap for ${name}`
    );
  });
  const old = clues(
    ({ date, merchant }) =>
      isOld(date, submittedOn) && `${merchant}, at ${daysBetween(date, submittedOn)} days old`,
  );
  const bare = clues(
    (line) => kind === "claim" && !line.allowance && line.receiptIds.length === 0 && line.merchant,
  );
  return [
    ...toFinding("own_rate", ownRate, ", set by the requester"),
    ...toFinding("over_category_cap", overCap),
    ...toFinding("old_expense", old),
    ...toFinding("no_receipt", bare),
  ];
}
