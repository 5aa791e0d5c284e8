import { validate } from "@langchain/langgraph-checkpoint-validation";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { checkpointer } from "@/lib/platform/database/checkpointer";
import { transaction } from "@/lib/platform/database/transaction";
import { emptyDatabase, useDatabase } from "../support/database";

useDatabase({ emptyForEach: false });

// The suite expects the test functions to be global.
Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it });

/** The product's saver, with each write as a command of its own. */
const inCommands = new Proxy(checkpointer, {
  get: (saver, name) =>
    ["put", "putWrites", "deleteThread"].includes(name)
      ? (...args) => transaction(() => saver[name](...args))
      : saver[name],
});

validate({
  checkpointerName: "@langchain/langgraph-checkpoint-postgres",
  createCheckpointer: () => inCommands,
  destroyCheckpointer: emptyDatabase,
});
