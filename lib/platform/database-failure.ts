/** What an unexpected error says about the database. */
export type DatabaseFailure = "commit_unanswered" | "disk_full" | "busy" | "unreachable";

export const COMMIT_UNANSWERED = "The database did not say whether it committed";
export const TOO_LONG = "A transaction took too long";
export const NO_ANSWER = "The database stopped answering";

const SIGNS: [DatabaseFailure, RegExp][] = [
  ["commit_unanswered", new RegExp(COMMIT_UNANSWERED)],
  ["disk_full", /\b53100\b|ENOSPC|No space left on device/],
  // A lock or a statement timed out, or the server or the pool has no connection left.
  ["busy", /\b(55P03|57014|53300|P2024|P2037)\b|timeout exceeded when trying to connect/],
  ["busy", new RegExp(TOO_LONG)],
  // Node's codes for a lost socket, PostgreSQL's for a session that it ended, and Prisma's.
  [
    "unreachable",
    /\b(ECONN\w+|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|08\w{3}|57P0\d|25P03|P10(01|02|08|17))\b/,
  ],
  // The words of pg, of better-auth and of our own watch.
  [
    "unreachable",
    new RegExp(`\\.s\\.PGSQL|Connection terminated|not queryable|Failed to get session|${NO_ANSWER}`),
  ],
];

interface Coded {
  code?: string;
  /** Where Prisma keeps PostgreSQL's own code. */
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
  cause?: { originalCode?: string };
}

/** PostgreSQL's code for an error, whichever library reported it. */
export function sqlStateOf(error: unknown): string | undefined {
  const { code, meta, cause } = Object(error) as Coded;
  return (meta?.driverAdapterError?.cause ?? cause)?.originalCode ?? code;
}

/** After "commit_unanswered" the work may have been saved, so it must not be run again or reported as undone. */
export function databaseFailureOf(error: unknown): DatabaseFailure | undefined {
  if (!(error instanceof Error)) return undefined;
  const said = `${(error as Coded).code} ${sqlStateOf(error)} ${error.message}`;
  return SIGNS.find(([, sign]) => sign.test(said))?.[0];
}
