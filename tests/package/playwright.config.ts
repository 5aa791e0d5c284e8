import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

export default defineConfig({
  forbidOnly: true,
  workers: 1,
  // Each way installs every dependency twice, and builds.
  timeout: 1_200_000,
  expect: base.expect,
  reporter: "list",
  use: base.use,
});
