/** A page ends with the request or journal entry that brings it to this many lines. */
export const LINES_A_PAGE = 1000;

interface Paging {
  /** A subquery with its alias, such as `(SELECT …) r`. */
  rows: string;
  /** SQL for how many lines a row has. */
  lines: string;
  order: string;
  most?: number;
  /** Adds the row after the page, which tells that there is another. */
  withNext?: boolean;
}

/** A subquery of the first rows, as far as their lines fit a page. The caller orders them again. */
export function firstByLines(
  columns: string,
  { rows, lines, order, most = LINES_A_PAGE, withNext }: Paging,
): string {
  const earlier = `ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND ${withNext ? 2 : 1} PRECEDING`;
  return `(SELECT * FROM (SELECT ${columns}, sum(${lines}) OVER (${earlier}) AS "linesBefore" FROM ${rows}) counted
    WHERE coalesce("linesBefore", 0) < ${most})`;
}

/** How many of the rows that were read `withNext` belong to the page. */
export function countFitting(lineCounts: number[], limit: number, most = LINES_A_PAGE): number {
  let total = 0;
  const last = lineCounts.findIndex((count) => {
    total += count;
    return total >= most;
  });
  return last === -1 ? limit : Math.min(last + 1, limit);
}
