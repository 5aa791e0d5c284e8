import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/support/system-programs";

export default defineConfig({
  testDir: "tests/e2e",
  globalSetup: "./tests/e2e/support/global-setup.ts",
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    locale: "en-US",
    actionTimeout: 15_000,
    launchOptions: { executablePath: chromiumPath() },
  },
  // Every test runs on the production build, once on each kind of database. Those tagged @once are
  // about the browser or HTTP alone.
  projects: [{ name: "embedded", grepInvert: /@once/ }, { name: "server" }],
});
