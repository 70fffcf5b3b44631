// Measures the page in Chromium against the built server: node bench/browser/main.js [--seconds 5] [row…]
import { parseArgs } from "node:util";
import puppeteer from "puppeteer-core";
import { launchOptions } from "../../e2e/browser.js";
import { Server } from "../../e2e/server.js";
import { serveBarePages } from "./bare.js";
import { PLAIN_HOST } from "./network.js";
import { rows } from "./rows.js";
import { Visit } from "./visit.js";

function print(what, measured, target, verdict) {
  console.log(what.padEnd(68), measured.padEnd(42), target.padEnd(20), verdict);
}

function report(what, measured, target = "", met = false) {
  print(what, measured, target, target && (met ? "met" : "MISSED"));
}

const { values, positionals } = parseArgs({ options: { seconds: { type: "string" } }, allowPositionals: true });
const seconds = Number(values.seconds ?? 5);
const names = positionals.length ? positionals : Object.keys(rows);
if (!(seconds >= 1) || !names.every((name) => Object.hasOwn(rows, name))) {
  console.error(`Give --seconds of 1 or more, and any of these rows: ${Object.keys(rows).join(" ")}`);
  process.exit(2);
}

// Playwright cannot stop watching the network, which has the page copy every socket message to it.
const browser = await puppeteer.launch({
  executablePath: launchOptions.executablePath,
  args: [
    ...launchOptions.args,
    `--host-resolver-rules=MAP ${PLAIN_HOST} localhost`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
  defaultViewport: { width: 1440, height: 900 },
  networkEnabled: false,
  issuesEnabled: false,
});
const server = await new Server().start();
const bare = await serveBarePages();
let visit;

/** One page is open at a time, so that none takes the processor from another. */
async function open(address, options) {
  await visit?.close();
  visit = await Visit.to(browser, new URL(address, server.url).href, options);
  return visit;
}

print("what", "measured", "target", "verdict");
for (const name of names) {
  await rows[name]({ open, server, bare, seconds, report }).catch((error) => {
    console.error(`${name} could not be measured:`, error);
    process.exitCode = 1;
  });
}
await browser.close();
await server.stop();
