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
  lastQuery: Promise<unknown>;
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

export async function query<Row extends QueryResultRow>(statement: QueryConfig): Promise<QueryResult<Row>> {
  const transaction = openTransaction.getStore();
  if (!transaction) return database().pool.query<Row>(statement);
  // LangGraph saves concurrently, and a connection takes one query at a time.
  const result = transaction.lastQuery.then(() => {
    if (!transaction.connection) throw new Error("A query came after its transaction had ended.");
    return transaction.connection.query<Row>(prepared(statement));
  });
  transaction.lastQuery = result;
  return result;
}

export async function sql<Row extends QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
  return (await query<Row>({ text, values })).rows;
}

const statementNames = processWide("statements", () => new Map<string, string>());

/** Commands repeat a few key look-ups, which are worth planning once. Lists are planned for their values. */
function prepared(statement: QueryConfig): QueryConfig {
  if (!statement.values) return statement;
  const name = statementNames.get(statement.text) ?? `countersign_${statementNames.size}`;
  statementNames.set(statement.text, name);
  return { ...statement, name };
}
