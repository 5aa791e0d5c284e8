import type { QueryConfig } from "pg";
import { sendLater } from "./database";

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

/** Joins writes into one statement, leaving out those with no rows. `result` can read a write's answer by its name. */
export function together(writes: Record<string, Write>, result = "SELECT"): QueryConfig {
  const due = Object.entries(writes).filter(([, { rows }]) => rows.length > 0);
  const parts = due.map(
    ([name, { statement }], index) =>
      `"${name}" AS (${statement.replace("$rows", () => `$${index + 1}::json`)})`,
  );
  return {
    text: `WITH ${parts.join(", ")} ${result}`,
    values: due.map(([, { rows }]) => JSON.stringify(rows)),
  };
}

export function writeTogether(writes: Record<string, Write>): void {
  if (Object.values(writes).some(({ rows }) => rows.length > 0)) sendLater(together(writes));
}
