import { AsyncLocalStorage } from "node:async_hooks";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import type { Pool, QueryConfig } from "pg";
import { now } from "../clock";
import { query } from "./database";

export const CHECKPOINT_SCHEMA = "langgraph";

async function queryInCommand(statement: string | QueryConfig, values?: unknown[]): Promise<unknown> {
  if (typeof statement !== "string") return query(statement);
  // The command owns the transaction, so the saver must not begin or end one.
  return /^(BEGIN|COMMIT|ROLLBACK)\b/.test(statement) ? undefined : query({ text: statement, values });
}

const commandPool = {
  query: queryInCommand,
  connect: async () => ({ query: queryInCommand, release: () => undefined }),
} as unknown as Pool;

const lastSaved = new AsyncLocalStorage<{ checkpointId?: string }>();

/** `PostgresSaver`, writing inside the running command's transaction. */
class CommandSaver extends PostgresSaver {
  override put(
    ...[config, checkpoint, ...rest]: Parameters<PostgresSaver["put"]>
  ): ReturnType<PostgresSaver["put"]> {
    const saved = lastSaved.getStore();
    if (saved) saved.checkpointId = checkpoint.id;
    // Stamped by the same clock as the request's history.
    return super.put(config, { ...checkpoint, ts: now().toISOString() }, ...rest);
  }
}

export const checkpointer: PostgresSaver = new CommandSaver(commandPool, undefined, {
  schema: CHECKPOINT_SCHEMA,
});

/** Tells which checkpoint a run saved. "The latest" would not do: ids are ordered by the host's clock. */
export async function withSavedCheckpoint<Value>(
  run: () => Promise<Value>,
): Promise<{ value: Value; checkpointId?: string }> {
  const saved: { checkpointId?: string } = {};
  const value = await lastSaved.run(saved, run);
  return { value, ...saved };
}
