import { expect } from "@playwright/test";

const DAY_MS = 86_400_000;

/** The columns that background jobs write, or that the upgrade moves to another table. */
const CHANGING_COLUMNS = {
  company: ["routedOn", "digestedOn"],
  delivery: ["sealed", "status", "summary", "attempts"],
  journal_entry: ["postings"],
  receipt: ["reading", "readingStatus"],
};

/** For the tables whose rows are not all meant to stay, those that are. */
const LASTING_ROWS = {
  // Open entries get new numbers. They are compared by their sums, and so are tallies.
  journal_entry: ({ batchNumber }) => batchNumber !== null,
  tally: () => false,
  // Forgotten after 90 days, which is the demo's age.
  notification: ({ at }) => Date.now() - Date.parse(at) < 89 * DAY_MS,
  rate_limit: () => false,
};

function sums(pairs) {
  const totals = {};
  for (const [key, amount] of pairs) totals[key] = (totals[key] ?? 0) + amount;
  return Object.fromEntries(Object.entries(totals).filter(([, total]) => total !== 0));
}

const decisionTallies = ({ tally }) =>
  sums(
    tally
      .filter(({ kind }) => kind === "decisions")
      .map(({ month, key, value }) => [`${month} ${key}`, value]),
  );

/** Each row that 0.1.0 stored is still there, with the same values in the columns that it had. */
export function expectSameRows(before, after) {
  expect(before.request.length).toBeGreaterThan(20);
  for (const [table, rows] of Object.entries(before)) {
    const columns = Object.keys(rows[0] ?? {}).filter((column) => !CHANGING_COLUMNS[table]?.includes(column));
    const print = (row) => JSON.stringify(Object.fromEntries(columns.map((column) => [column, row[column]])));
    const kept = new Set(after[table].map(print));
    const wanted = rows.filter(LASTING_ROWS[table] ?? (() => true)).map(print);
    expect(
      wanted.filter((row) => !kept.has(row)),
      table,
    ).toEqual([]);
  }
  expect(sums(after.posting.map(({ account, amount }) => [account, amount]))).toEqual(
    sums(before.journal_entry.flatMap(({ postings }) => Object.entries(postings))),
  );
  expect(decisionTallies(after)).toEqual(decisionTallies(before));
}
