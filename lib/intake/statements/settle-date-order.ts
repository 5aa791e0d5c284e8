import { t } from "@/lib/language";
import { daysBetween } from "@/lib/platform/clock";
import { type Cell, quote, type SheetRow } from "../tables/cells";
import type { Layout } from "./layout";
import type { DateOrder } from "./options";
import { DATE_ORDERS, readDate } from "./read-date";
import type { Entry } from "./read-entry";
import type { Settled } from "./reading";
import { OTHER_DATE } from "./vocabulary";

type Dated = Pick<Entry, "dateCell" | "dates">;

function ask(message: string): Settled<DateOrder> {
  return { question: t("The date order is ambiguous: {message}", { message }) };
}

/** A cell that is a date only in the given order. */
function proofOf(order: DateOrder, dated: Dated[]): Cell | undefined {
  return dated.find(({ dates }) => dates[order] && !dates[order === "dmy" ? "mdy" : "dmy"])?.dateCell;
}

const MOST_DAYS_TO_BOOK = 10;

/** The one order in which each purchase is booked within days, where the file has both dates. */
function orderThatBooksSoon({ date, dates }: Layout): DateOrder | undefined {
  const booked = dates.find((column) => column !== date && !OTHER_DATE.test(column.words));
  if (!date || !booked) return undefined;
  const [soon, ...others] = DATE_ORDERS.filter((order) =>
    date.top.every((cell, index) => {
      const [one, other] = [readDate(cell)[order], readDate(booked.top[index])[order]];
      return !one || !other || Math.abs(daysBetween(one, other)) <= MOST_DAYS_TO_BOOK;
    }),
  );
  return others.length === 0 ? soon : undefined;
}

export function settleDateOrder(entries: Entry[], layout: Layout, titles: SheetRow[]): Settled<DateOrder> {
  const [dayFirst, monthFirst] = [proofOf("dmy", entries), proofOf("mdy", entries)];
  if (dayFirst && monthFirst) {
    const cells = { dayFirst: quote(dayFirst), monthFirst: quote(monthFirst) };
    return ask(t("{dayFirst} has the day first, but {monthFirst} has the month first.", cells));
  }
  if (dayFirst || monthFirst) return { value: dayFirst ? "dmy" : "mdy" };
  const doubtful = entries.find(({ dates }) => dates.dmy !== dates.mdy);
  if (!doubtful) return {};

  const header = layout.date?.words ?? "";
  if (/\b(dd|tt|jj|gg) mm\b/.test(header)) return { value: "dmy" };
  if (/\bmm dd\b/.test(header)) return { value: "mdy" };
  const inTitles = titles.flatMap(
    ({ cells }) => cells.join(" ").match(/\b\d\d?[-/.]\d\d?[-/.]\d{4}\b/g) ?? [],
  );
  const others = [...layout.dates.flatMap(({ sample }) => sample), ...inTitles].map((cell) => ({
    dateCell: cell,
    dates: readDate(cell),
  }));
  const [proven, ...contrary] = DATE_ORDERS.filter((order) => proofOf(order, others));
  if (proven && contrary.length === 0) return { value: proven };

  // Banks that write dates with points put the day first.
  const hasPoints = entries.every(({ dateCell }) => /^\d\d?\. ?\d\d?\./.test(String(dateCell)));
  const value = hasPoints ? "dmy" : orderThatBooksSoon(layout);
  if (value) return { value };

  const { row } = doubtful;
  const { dmy = "", mdy = "" } = doubtful.dates;
  const dateCell = quote(doubtful.dateCell);
  const values = { dateCell, row, dmy, mdy };
  return ask(t("{dateCell} on row {row} could be {dmy} (day first) or {mdy} (month first).", values));
}
