import { indexBy, rowsOf } from "./read-stored";

const BUDGET_IN_CENTS = 10_000;

/** The requests that were sent at one moment, to be grouped. Each rush has a month of its own. */
async function rushesIn(database) {
  const rows = await rowsOf(
    database,
    `SELECT date, merchant, "requesterId", total, jsonb_path_query_array(facts, '$.findings[*].kind') AS findings
     FROM request JOIN request_line ON "requestId" = request.id WHERE title LIKE 'Rush %'`,
  );
  return [...new Set(rows.map(({ date }) => date))].map(indexBy(rows, ({ date }) => date));
}

export async function* checkDuplicatesSeen({ database }) {
  for (const rush of await rushesIn(database)) {
    const unflagged = rush.filter(({ findings }) => !findings.includes("duplicate"));
    const purchases = new Set(rush.map(({ requesterId, merchant }) => requesterId + merchant));
    if (unflagged.length !== purchases.size)
      yield `${unflagged.length} requests of ${rush[0].date} pass as the first of ${purchases.size} purchases`;
  }
}

export async function* checkBudgetsSeen({ database }) {
  for (const rush of await rushesIn(database)) {
    const within = rush.filter(({ findings }) => !findings.includes("over_budget"));
    const sum = within.reduce((cents, { total }) => cents + total, 0);
    if (sum > BUDGET_IN_CENTS) yield `requests of ${rush[0].date} for ${sum} cents pass as within the budget`;
  }
}
