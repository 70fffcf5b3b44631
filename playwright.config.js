import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser.js";

export default defineConfig({
  testDir: "e2e",
  forbidOnly: true,
  workers: 2,
  // A busy machine can miss a deadline. A test that needs its retry is listed as flaky.
  retries: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 720 }, locale: "en-GB", reducedMotion: "reduce" },
});
