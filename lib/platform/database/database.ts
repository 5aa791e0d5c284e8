import { AsyncLocalStorage } from "node:async_hooks";
import type { Pool, PoolClient, QueryConfig, QueryResult, QueryResultRow } from "pg";
import type { Prisma, PrismaClient } from "@/prisma/generated/client";
import { processWide } from "../process-wide";

export interface Database {
  pool: Pool;
  prisma: PrismaClient;
}

export interface OpenTransaction {
  prisma?: Prisma.TransactionClient;
  connection?: PoolClient;
  /** Statements that nobody waits for. They travel with the next one that somebody does. */
  held: QueryConfig[];
  /** The first error. Everything after it fails too, but only this tells why. */
  failure?: unknown;
  afterCommit: (() => void)[];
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

export function db(): Prisma.TransactionClient {
  return openTransaction.getStore()?.prisma ?? database().prisma;
}

/** Outside a transaction, that is now. */
export function afterCommit(act: () => void): void {
  if (!openTransaction.getStore()?.afterCommit.push(act)) act();
}

/** Sends a statement, behind those that were held, in one write to the socket. */
export async function sendIn(transaction: OpenTransaction, statement: QueryConfig): Promise<QueryResult> {
  const { connection, held } = transaction;
  if (!connection) throw new Error("A query came after its transaction had ended.");
  const socket = connection.connection.stream;
  socket.cork();
  process.nextTick(() => socket.uncork());
  try {
    return (await Promise.all([...held.splice(0), statement].map((each) => connection.query(each)))).at(
      -1,
    ) as QueryResult;
  } catch (error) {
    transaction.failure ??= error;
    throw transaction.failure;
  }
}

export function query<Row extends QueryResultRow>(statement: QueryConfig): Promise<QueryResult<Row>> {
  const transaction = openTransaction.getStore();
  return transaction ? sendIn(transaction, prepared(statement)) : database().pool.query<Row>(statement);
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

/**
 * For a lock or a write whose answer nobody needs. It runs before the transaction's next query, or its
 * commit, and if it fails then so does that. Round trips cost more than most statements do.
 */
export function sendLater(statement: QueryConfig): void {
  const transaction = openTransaction.getStore();
  if (!transaction?.connection) throw new Error("Only an open transaction can hold a statement.");
  transaction.held.push(prepared(statement));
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
