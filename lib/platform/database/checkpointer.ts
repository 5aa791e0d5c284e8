import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import type { Pool, QueryConfig } from "pg";
import { now } from "../clock";
import { query, sendLater } from "./database";

export const CHECKPOINT_SCHEMA = "langgraph";

async function queryInCommand(statement: string | QueryConfig, values?: unknown[]): Promise<unknown> {
  // The saver gives its reads as objects, and its writes as text.
  if (typeof statement !== "string") return query(statement);
  // The command owns the transaction, so the saver must not begin or end one.
  if (!/^(BEGIN|COMMIT|ROLLBACK)\b/.test(statement)) sendLater({ text: statement, values });
}

const commandPool = {
  query: queryInCommand,
  connect: async () => ({ query: queryInCommand, release: () => undefined }),
} as unknown as Pool;

/** State is plain JSON, so nothing needs reviving, and a BigInt is an error instead of a lost channel. */
const plainJson: PostgresSaver["serde"] = {
  dumpsTyped: async (value) => ["json", Buffer.from(JSON.stringify(value) ?? "null")],
  loadsTyped: async (_, data) =>
    JSON.parse(
      typeof data === "string" ? data : Buffer.from(data.buffer, data.byteOffset, data.length).toString(),
    ),
};

type Tuple = Awaited<ReturnType<PostgresSaver["getTuple"]>>;

/** What one run and the saver tell each other, as `configurable.run`. */
export interface RunNotes {
  /** The checkpoint that the request's row names. A new thread has none. */
  headId?: string;
  head?: Tuple;
  savedId?: string;
}

/** `PostgresSaver`, writing inside the running command's transaction. */
class CommandSaver extends PostgresSaver {
  override async getTuple(config: Parameters<PostgresSaver["getTuple"]>[0]): Promise<Tuple> {
    const run: RunNotes | undefined = config.configurable?.run;
    // LangGraph asks for "the latest" to tell a resume from a branch. The table would answer by the hosts' clocks.
    const id = config.configurable?.checkpoint_id ?? run?.headId;
    if (!run || id !== run.headId) return super.getTuple(config);
    if (id)
      run.head ??= await super.getTuple({ configurable: { ...config.configurable, checkpoint_id: id } });
    return run.head;
  }

  override put(
    ...[config, checkpoint, metadata, versions]: Parameters<PostgresSaver["put"]>
  ): ReturnType<PostgresSaver["put"]> {
    const run: RunNotes | undefined = config.configurable?.run;
    if (run) run.savedId = checkpoint.id;
    // An empty channel reads back the same with no row. A run is stamped by the clock of the request's history.
    const filled = Object.entries(versions).filter(([channel]) => channel in checkpoint.channel_values);
    return super.put(
      config,
      run ? { ...checkpoint, ts: now().toISOString() } : checkpoint,
      metadata,
      Object.fromEntries(filled),
    );
  }
}

export const checkpointer: PostgresSaver = new CommandSaver(commandPool, plainJson, {
  schema: CHECKPOINT_SCHEMA,
});
