import { defineConfig } from "vitest/config";

const shared = { testTimeout: 120_000, hookTimeout: 120_000, isolate: false };
// Long tests of logic that no difference between the databases bears on.
const SERVER_ONLY = ["policy/model", "requests/permissions", "fuzz/operations", "hitl/saver"].map(
  (name) => `tests/${name}.db.test.ts`,
);
const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: "tests/support/global-setup.ts",
    maxWorkers: 2,
    projects: [
      {
        resolve,
        test: { ...shared, name: "unit", include: ["tests/**/*.test.ts"], exclude: ["**/*.db.test.ts"] },
      },
      // Every other `*.db.test.ts` runs twice: on a PostgreSQL server and on the embedded database.
      ...["server", "embedded"].map((name) => ({
        resolve,
        test: {
          ...shared,
          name,
          include: ["tests/**/*.db.test.ts"],
          exclude: name === "embedded" ? SERVER_ONLY : [],
          env: { TEST_DATABASE: name },
        },
      })),
    ],
  },
});
