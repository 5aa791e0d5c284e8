import { AsyncLocalStorage } from "node:async_hooks";
import type { Pool, PoolClient, QueryConfig, QueryResult, QueryResultRow } from "pg";
import type { Prisma, PrismaClient } from "@/prisma/generated/client";
import { extended } from "../extended";
import { processWide } from "../process-wide";

/** The schema of LangGraph's tables. */
export const CHECKPOINT_SCHEMA = "langgraph";

export interface Database {
  pool: Pool;
  prisma: PrismaClient;
}

export type LockMode = "exclusive" | "shared";

export interface OpenTransaction {
  /** Until it ends. */
  connection?: PoolClient;
  /** The first error of a statement. Everything after it fails too, but only this tells why. */
  failure?: unknown;
  /** Its commit was sent, and is not known to have failed. */
  mayHaveCommitted?: boolean;
  afterCommit: (() => void)[];
}

/** A call that the commands of a group make together. */
export interface SharedCall<Question, Answer> {
  send(questions: Question[]): Promise<Answer[]> | Promise<void>;
  takesLocks: boolean;
}

/** Whoever works in a transaction. A group of commands has one for each. */
export interface Participant {
  transaction: OpenTransaction;
  /** It may have changed data: it has sent more than plain `SELECT`s. */
  hasWritten?: boolean;
  /** In a group, says which locks this command is about to take. It throws if another command has one. */
  claim?(names: string[], mode: LockMode): void;
  /** In a group, merges a call with the same call of the other commands. */
  share?<Question>(call: SharedCall<Question, unknown>, question: Question): Promise<unknown>;
}

export const openedDatabase = processWide<{ current?: Database }>("database", () => ({}));

/**
 * The transaction of the running command. Every query finds it here, so none can slip outside it,
 * which on the embedded database's single connection would wait for itself.
 */
export const openTransaction = processWide(
  "transaction",
  () => new AsyncLocalStorage<Participant | undefined>(),
);

export function database(): Database {
  if (!openedDatabase.current) throw new Error("The database is not open.");
  return openedDatabase.current;
}

/** Prisma merges the `findUnique` calls of one moment into one query, which could be in another caller's transaction. */
type Models = {
  [Model in Uncapitalize<Prisma.ModelName>]: Omit<PrismaClient[Model], "findUnique" | "findUniqueOrThrow">;
};

/** Prisma, in the running transaction if there is one. */
export function db(): Models & Pick<PrismaClient, "$queryRaw" | "$executeRaw"> {
  return database().prisma;
}

/** Acts once the running transaction has committed, or at once if there is none. */
export function afterCommit(act: () => void): void {
  if (!openTransaction.getStore()?.transaction.afterCommit.push(act)) act();
}

/** Statements that are sent at one moment then cost one system call, and wake the database once. */
function holdWritesForThisTick({ connection: { stream } }: PoolClient): void {
  if (stream.writableCorked) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** Runs a statement in the running transaction, if there is one. Statements sent together run in that order. */
export async function queryAsGiven<Row extends QueryResultRow>(
  statement: QueryConfig,
): Promise<QueryResult<Row>> {
  const participant = openTransaction.getStore();
  if (!participant) return database().pool.query<Row>(statement);
  const { transaction } = participant;
  if (!transaction.connection) throw new Error("A query came after its transaction had ended.");
  if (transaction.failure) throw transaction.failure;
  participant.hasWritten ||= !/^\s*(SELECT|SET|BEGIN)\b/i.test(statement.text);
  holdWritesForThisTick(transaction.connection);
  try {
    return await transaction.connection.query<Row>(statement);
  } catch (error) {
    transaction.failure ??= error;
    throw transaction.failure;
  }
}

/** The same, and in a transaction the statement is prepared. */
export function query<Row extends QueryResultRow>(statement: QueryConfig): Promise<QueryResult<Row>> {
  return queryAsGiven(openTransaction.getStore() ? prepared(statement) : statement);
}

/**
 * For a statement whose answer nobody needs. A transaction goes on without waiting for it, which saves a round trip.
 * If it fails, then so does the transaction's next statement, or its commit.
 */
export async function sendAhead(statement: QueryConfig): Promise<void> {
  const answer = query(statement);
  if (openTransaction.getStore()?.transaction.connection) answer.catch(() => undefined);
  else await answer;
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
  return extended(statement, { name });
}
