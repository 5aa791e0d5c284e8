import { emptyCheckpoint, uuid6 } from "@langchain/langgraph-checkpoint";
import * as conformance from "@langchain/langgraph-checkpoint-validation";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, test } from "vitest";
import { saver } from "@/lib/hitl/saver";
import { atTime } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { emptyDatabase, useDatabase } from "../support/database";

useDatabase({ emptyForEach: false });

// The suite expects the test functions to be global.
Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it });

/** The saver as commands use it: in a transaction, and told each thread's head as a row would tell it. */
function asCommandsUseIt() {
  const heads = new Map();
  const keyOf = ({ configurable }) => `${configurable?.thread_id} ${configurable?.checkpoint_ns ?? ""}`;
  const withRun = (config, run = { headId: heads.get(keyOf(config)) }) =>
    config.configurable ? { ...config, configurable: { ...config.configurable, run } } : config;
  const calls = {
    getTuple: (config) => saver.getTuple(withRun(config)),
    putWrites: (config, ...rest) => saver.putWrites(withRun(config), ...rest),
    async put(config, checkpoint, ...rest) {
      const run = { headId: heads.get(keyOf(config)), saved: undefined };
      const saved = await atTime(new Date(checkpoint.ts), () =>
        saver.put(withRun(config, run), checkpoint, ...rest),
      );
      heads.set(keyOf(config), run.saved?.id);
      return saved;
    },
    deleteThread: (id) => saver.deleteThread(id),
    getDeltaChannelHistory: ({ config, ...rest }) =>
      saver.getDeltaChannelHistory({ ...rest, config: withRun(config) }),
  };
  return new Proxy(saver, {
    get: (_, name) =>
      Object.hasOwn(calls, name) ? (...args) => transaction(() => calls[name](...args)) : saver[name],
  });
}

const initializer = {
  checkpointerName: "@langchain/langgraph-checkpoint-postgres",
  createCheckpointer: asCommandsUseIt,
  destroyCheckpointer: emptyDatabase,
};
conformance.validate(initializer);
conformance.deltaChannelHistoryTests(initializer);

function put(threadId, parentId, channels = 1) {
  const names = Array.from({ length: channels }, (_, index) => `channel ${index}`);
  const versions = Object.fromEntries(names.map((name) => [name, parentId ? 2 : 1]));
  const checkpoint = {
    ...emptyCheckpoint(),
    id: uuid6(0),
    channel_values: versions,
    channel_versions: versions,
  };
  const configurable = { thread_id: threadId, checkpoint_id: parentId };
  return saver.put({ configurable }, checkpoint, { source: "loop", step: 0, parents: {} }, versions);
}
const idsOf = async (threadId) =>
  (await sql("SELECT checkpoint_id FROM langgraph.checkpoints WHERE thread_id = $1", [threadId])).map(
    ({ checkpoint_id }) => checkpoint_id,
  );

test.each([
  ["by itself", (work) => work()],
  ["in a command", transaction],
])("pruning %s keeps the latest checkpoint", async (threadId, run) => {
  const first = await put(threadId);
  const { configurable } = await put(threadId, first.configurable.checkpoint_id);
  await run(() => saver.prune([threadId]));
  expect(await idsOf(threadId)).toEqual([configurable.checkpoint_id]);
});

test("what the saver would commit by itself is rolled back with its command", async () => {
  const { configurable } = await put("kept");
  const failing = transaction(async () => {
    // So many channels that the saver writes them in a transaction of its own.
    await put("rolled back", undefined, 2000);
    await saver.deleteThread("kept");
    throw new Error("Refused");
  });
  await expect(failing).rejects.toThrow("Refused");
  expect([await idsOf("kept"), await idsOf("rolled back")]).toEqual([[configurable.checkpoint_id], []]);
});
