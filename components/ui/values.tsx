"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import type { Money } from "@/lib/money/amount";
import { formatMoney } from "@/lib/money/format-money";
import { useCompany } from "../data/api";
import { useLocale } from "../shell/locale";

// The server's and the browser's locale data can differ by a space, hence `suppressHydrationWarning`.

const dateFormats = new Map<string, Intl.DateTimeFormat>();

function formatDate(date: Date, locale: string, options: Intl.DateTimeFormatOptions): string {
  const key = `${locale} ${JSON.stringify(options)}`;
  const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  dateFormats.set(key, format);
  return format.format(date);
}

export function Amount({ money, className }: { money: Money; className?: string }): ReactNode {
  return (
    <span className={clsx("figure", className)} suppressHydrationWarning>
      {formatMoney(money, useLocale())}
    </span>
  );
}

/** A calendar date, or a month as YYYY-MM, which is the same day in every time zone. */
export function Day({ date }: { date: string }): ReactNode {
  return (
    <time dateTime={date} className="whitespace-nowrap" suppressHydrationWarning>
      {formatDate(new Date(date), useLocale(), {
        timeZone: "UTC",
        ...(date.length === "YYYY-MM".length ? { month: "short", year: "numeric" } : { dateStyle: "medium" }),
      })}
    </time>
  );
}

/** An instant, in the company's time zone. */
export function Moment({ at, withTime }: { at: string; withTime?: boolean }): ReactNode {
  const locale = useLocale();
  const { timeZone } = useCompany();
  const date = new Date(at);
  const thisYear = date.getFullYear() === new Date().getFullYear();
  const short: Intl.DateTimeFormatOptions = {
    timeZone,
    month: "short",
    day: "numeric",
    ...(!thisYear && { year: "numeric" }),
    ...(withTime && { hour: "numeric", minute: "2-digit" }),
  };
  const full = formatDate(date, locale, { timeZone, dateStyle: "long", timeStyle: "long" });
  return (
    <time dateTime={at} title={full} className="whitespace-nowrap" suppressHydrationWarning>
      {formatDate(date, locale, short)}
    </time>
  );
}

/** "1 line", "1,200 lines". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
