import { defineConfig } from "vitest/config";

// With that flag, V8 does not compile the embedded database a second time to optimise it.
const shared = { testTimeout: 120_000, hookTimeout: 120_000, isolate: false, execArgv: ["--liftoff-only"] };
// Long tests of logic that no difference between the databases bears on. EVERYWHERE runs them on both.
// biome-ignore format: a list of names
const LONG = [
  "policy/model", "requests/permissions", "requests/answers", "requests/time-travel", "fuzz/operations", "hitl/saver",
  "mail/mailbox", "demo/demo", "receipts/turns", "ledger/months", "access/limits", "auth/*", "receipts/receipts",
];
const SERVER_ONLY = process.env.EVERYWHERE ? [] : LONG.map((name) => `tests/${name}.db.test.ts`);
// These replace a module, which works only where no other file has loaded it.
const MOCKING = [
  "tests/notifications/post-json.test.ts",
  "tests/receipts/reader/pages.test.ts",
  "tests/receipts/reader/rows.test.ts",
];
const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: "tests/support/global-setup.ts",
    // The crash tests mostly wait, so three keep two cores busy.
    maxWorkers: 3,
    projects: [
      // A `*.db.test.ts` runs twice: on a PostgreSQL server and on the embedded database. The other tests run once.
      ...["server", "embedded"].map((name) => ({
        resolve,
        test: {
          ...shared,
          name,
          include: [name === "embedded" ? "tests/**/*.db.test.ts" : "tests/**/*.test.ts"],
          exclude: name === "embedded" ? SERVER_ONLY : MOCKING,
          env: { TEST_DATABASE: name },
        },
      })),
      { resolve, test: { ...shared, name: "alone", include: MOCKING, isolate: true } },
    ],
  },
});
