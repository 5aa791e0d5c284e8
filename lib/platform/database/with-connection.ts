import type { PoolClient } from "pg";
import { database } from "./database";
import type { WatchedClient } from "./watched-client";

/** Lends a connection with no time limits, for work that is rightly long, such as a migration or a backup. */
export async function withConnection<Value>(
  work: (connection: PoolClient) => Promise<Value>,
): Promise<Value> {
  const connection: PoolClient & Partial<Pick<WatchedClient, "setLimited">> = await database().pool.connect();
  try {
    await connection.setLimited?.(false);
    return await work(connection);
  } finally {
    // Given an error, the pool closes the connection.
    connection.release((await connection.setLimited?.(true).catch((error: Error) => error)) ?? undefined);
  }
}
