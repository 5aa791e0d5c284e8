import { sql } from "./database";

/** One statement that changes data. It reads its rows, as JSON, from `$rows`. */
export interface Write {
  statement: string;
  rows: unknown[];
}

/** Inserts rows that name every column of the table. */
export function insertInto(table: string, rows: object[], ending = ""): Write {
  return {
    statement: `INSERT INTO ${table} SELECT * FROM json_populate_recordset(null::${table}, $rows) ${ending}`,
    rows,
  };
}

/**
 * Makes any number of writes in one round trip, leaving out those with no rows. `result` is the query that
 * answers, and can read what a write returns by that write's name.
 */
export async function writeTogether<Row extends object>(
  writes: Record<string, Write>,
  result = "SELECT",
): Promise<Row[]> {
  const due = Object.entries(writes).filter(([, { rows }]) => rows.length > 0);
  if (due.length === 0) return [];
  const parts = due.map(
    ([name, { statement }], index) =>
      `"${name}" AS (${statement.replace("$rows", () => `$${index + 1}::json`)})`,
  );
  return sql<Row>(
    `WITH ${parts.join(", ")} ${result}`,
    due.map(([, { rows }]) => JSON.stringify(rows)),
  );
}
