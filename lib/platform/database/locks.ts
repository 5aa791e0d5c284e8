import { sql } from "./database";

/** Keys of the advisory locks that are not made from a name. */
export const LOCKS = { migrations: 7_410_001, directory: 7_410_002 } as const;

/** Holds each name until the transaction ends. Sorting keeps two commands from waiting on each other. */
export async function lockNames(names: string[]): Promise<void> {
  if (names.length === 0) return;
  await sql("SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest($1::text[]) name", [
    [...new Set(names)].sort(),
  ]);
}
