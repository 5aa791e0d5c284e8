import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { quote } from "../tables/cells";
import { bestNamed, type Column, holds } from "../tables/columns";
import { DATE_ORDERS, isReadable, lacksYear, readDate, readDateOrSerial } from "./read-date";
import { DATE, OTHER_DATE } from "./vocabulary";

function isHeadedAsDate({ words }: Column): boolean {
  return DATE.some((pattern) => pattern.test(words));
}

export function holdsDates(column: Column): boolean {
  const read = isHeadedAsDate(column) ? readDateOrSerial : readDate;
  return holds(column, (cell) => isReadable(read(cell)));
}

function isNeverLater(one: Column, other: Column): boolean {
  return DATE_ORDERS.some((order) =>
    one.top.every(
      (cell, index) => (readDate(cell)[order] ?? "9") <= (readDate(other.top[index])[order] ?? ""),
    ),
  );
}

/** The columns that are equally likely to hold the day of the purchase. */
export function dateCandidates(dates: Column[]): Column[] {
  const usable = dates.filter(({ words }) => !OTHER_DATE.test(words));
  const [named] = bestNamed(usable, DATE);
  if (named) return [named];
  // Columns that often agree are two dates of one payment, and it is booked after it is made.
  const [first, ...others] = usable.filter(({ fill }) => fill >= 0.5);
  if (!first || !others.every(({ top }) => top.some((cell, index) => cell === first.top[index])))
    return usable;
  return [others.find((other) => isNeverLater(other, first) && !isNeverLater(first, other)) ?? first];
}

/** No answer could make such a file readable, so it is not asked which column holds the date. */
export function refuseDatesWithoutYear(columns: Column[]): void {
  const column = columns.find((each) => isHeadedAsDate(each) && holds(each, lacksYear));
  if (!column) return;
  const message = t(
    "The dates in the column {header} have no year, as in {cell}. Add the year in a spreadsheet program, or choose another export.",
    { header: quote(column.header), cell: quote(column.sample.find(lacksYear)) },
  );
  throw new Problem("invalid", message);
}
