import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Server } from "./server.js";

export { expect };

export const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Gives each test a server of its own, and fails it if any page throws or breaks the content policy. */
export const test = base.extend({
  serverFlags: [[], { option: true }],
  server: async ({ serverFlags }, use) => {
    const server = await new Server(...serverFlags).start();
    await use(server);
    await server.stop();
  },
  baseURL: ({ server }, use) => use(server.url),
  /** Opens a page in another browser, with the given context options. */
  visitor: async ({ browser }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (options = {}) => {
      contexts.push(watched(await browser.newContext(options), faults));
      return contexts.at(-1).newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
  context: async ({ context }, use) => {
    const faults = [];
    await use(watched(context, faults));
    expect(faults).toEqual([]);
  },
});

function watched(context, faults) {
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  return context;
}

/** Opens an address and waits until the server has answered over the socket. */
export async function open(page, address = "/") {
  const answered = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived"));
  await page.goto(address);
  await answered;
}

/** Returns the keys in the address bar. */
export function linkOf(page) {
  return new URL(page.url()).searchParams;
}

/** Returns a canvas's pixels, to compare with another picture of it. */
export function pixels(page, selector = "#paths") {
  return page.locator(selector).evaluate((canvas) => canvas.toDataURL());
}

/** Checks what is on screen against WCAG 2.2 AA, in both themes. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page })
      .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
      .analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`),
    );
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
}
