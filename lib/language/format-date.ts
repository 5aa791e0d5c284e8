// Making a formatter costs far more than using one.
const formatters = new Map<string, Intl.DateTimeFormat>();
const MAX_FORMATTERS = 500;

export function formatDate(date: Date, locale: string, options: Intl.DateTimeFormatOptions): string {
  const key = `${locale} ${JSON.stringify(options)}`;
  if (formatters.size >= MAX_FORMATTERS) formatters.clear();
  const formatter = formatters.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formatters.set(key, formatter);
  return formatter.format(date);
}

/** A calendar date, or a month as YYYY-MM, which is the same day in every time zone. */
export function formatDay(day: string, locale: string): string {
  return formatDate(new Date(day), locale, {
    timeZone: "UTC",
    ...(day.length === "YYYY-MM".length ? { month: "short", year: "numeric" } : { dateStyle: "medium" }),
  });
}
