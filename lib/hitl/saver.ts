import type { Checkpoint } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { now } from "@/lib/platform/clock";
import { CHECKPOINT_SCHEMA } from "@/lib/platform/database/database";
import { transactionPool } from "./transaction-pool";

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
  /** The checkpoint that the thread's row names. A new thread has none. */
  headId?: string;
  /** That checkpoint, once it has been read. */
  head?: Tuple;
  /** The checkpoint that this run wrote. */
  saved?: Checkpoint;
}

/** `PostgresSaver`, taking a thread's latest checkpoint from its row and not from the order of ids. */
class HeadSaver extends PostgresSaver {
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
    if (run) run.saved = checkpoint;
    // An empty channel reads back the same with no row. A run is stamped by the clock of the thread's history.
    const filled = Object.entries(versions).filter(([channel]) => channel in checkpoint.channel_values);
    return super.put(
      config,
      run ? { ...checkpoint, ts: now().toISOString() } : checkpoint,
      metadata,
      Object.fromEntries(filled),
    );
  }
}

export const saver: PostgresSaver = new HeadSaver(transactionPool, plainJson, { schema: CHECKPOINT_SCHEMA });
