import { AsyncLocalStorage } from "node:async_hooks";
import type { Pool, PoolClient, QueryConfig, QueryResult, QueryResultRow } from "pg";
import type { Prisma, PrismaClient } from "@/prisma/generated/client";
import { processWide } from "../process-wide";

/** The schema of LangGraph's tables. */
export const CHECKPOINT_SCHEMA = "langgraph";

export interface Database {
  pool: Pool;
  prisma: PrismaClient;
}

export type LockMode = "exclusive" | "shared";

export interface OpenTransaction {
  prisma?: Prisma.TransactionClient;
  connection?: PoolClient;
  /** The first error of plain SQL. Everything after it fails too, but only this tells why. */
  failure?: unknown;
  usedPrisma?: boolean;
  /** It may have changed data: it has used Prisma, or sent more than plain `SELECT`s. */
  hasWritten?: boolean;
  afterCommit: (() => void)[];
  /** In a group, says which locks this command is about to take. It throws if another command has one. */
  claim?(names: string[], mode: LockMode): void;
  /** In a group, merges a call with the same call of the other commands. */
  share?<Item, Answer>(send: (items: Item[]) => Promise<Answer>, items: Item[]): Promise<Answer>;
}

export const openedDatabase = processWide<{ current?: Database }>("database", () => ({}));

/**
 * The transaction of the running command. Every query finds it here, so none can slip outside it,
 * which on the embedded database's single connection would wait for itself.
 */
export const openTransaction = processWide(
  "transaction",
  () => new AsyncLocalStorage<OpenTransaction | undefined>(),
);

export function database(): Database {
  if (!openedDatabase.current) throw new Error("The database is not open.");
  return openedDatabase.current;
}

/** Prisma, for a caller that only reads. A command that is refused after that leaves the rest of its group alone. */
export function dbToRead(): Prisma.TransactionClient {
  const open = openTransaction.getStore();
  if (open) open.usedPrisma = true;
  return open?.prisma ?? database().prisma;
}

export function db(): Prisma.TransactionClient {
  const open = openTransaction.getStore();
  if (open) open.hasWritten = true;
  return dbToRead();
}

/** Acts once the running transaction has committed, or at once if there is none. */
export function afterCommit(act: () => void): void {
  if (!openTransaction.getStore()?.afterCommit.push(act)) act();
}

/** Statements that are sent at one moment then cost one system call, and wake the database once. */
function holdWritesForThisTick({ connection: { stream } }: PoolClient): void {
  if (stream.writableCorked) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** Runs a statement in the running transaction, if there is one. Statements sent together run in that order. */
export async function query<Row extends QueryResultRow>(statement: QueryConfig): Promise<QueryResult<Row>> {
  const transaction = openTransaction.getStore();
  if (!transaction) return database().pool.query<Row>(statement);
  if (!transaction.connection) throw new Error("A query came after its transaction had ended.");
  transaction.hasWritten ||= !/^\s*(SELECT|SET)\b/i.test(statement.text);
  holdWritesForThisTick(transaction.connection);
  try {
    return await transaction.connection.query<Row>(prepared(statement));
  } catch (error) {
    transaction.failure ??= error;
    throw transaction.failure;
  }
}

export async function sql<Row extends QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
  return (await query<Row>({ text, values })).rows;
}

/** Like `sql`, for a query whose best plan is the same whatever its values. */
export async function lookUp<Row extends QueryResultRow>(
  text: string,
  values: unknown[] = [],
): Promise<Row[]> {
  return (await query<Row>(prepared({ text, values }))).rows;
}

const statementNames = processWide("statements", () => new Map<string, string>());
// The saver writes a different statement for each number of rows, and every connection keeps them all.
const MAX_PREPARED = 500;

/** Commands repeat a few key look-ups, which are worth planning once. Lists are planned for their values. */
function prepared(statement: QueryConfig): QueryConfig {
  if (!statement.values || statement.name) return statement;
  let name = statementNames.get(statement.text);
  if (!name && statementNames.size < MAX_PREPARED) {
    name = `countersign_${statementNames.size}`;
    statementNames.set(statement.text, name);
  }
  return { ...statement, name };
}
