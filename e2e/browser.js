import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell draws the same pages, and opens a tab without a toolbar's cost.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const executablePath = NAMES.flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
).find(existsSync);

// The flag gives WebGL to a machine with no graphics card.
export const launchOptions = { executablePath, args: ["--enable-unsafe-swiftshader"] };
