import { throttle } from "../bench/browser/network.js";
import { expect, linkOf, open, test } from "./support.js";

test("a page from another release reloads with its scene", async ({ page }) => {
  await page.clock.install();
  // The first load claims to be another release.
  await page.addInitScript(() => {
    if (sessionStorage.loaded) return;
    sessionStorage.loaded = true;
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address.replace("release=", "release=old"));
      }
    };
  });
  await page.goto("/?surface=bowl&start=4,-2&steps=2&run=gd,lr:0.1");
  await expect(page.locator("#connection")).toHaveText("Reconnecting…");
  await page.locator("#all-lr").fill("0.25");
  await page.keyboard.press("Enter");
  await expect.poll(() => linkOf(page).get("run")).toBe("gd,lr:0.25");
  await page.clock.fastForward(10_000);
  await expect(page.locator(".run .loss")).toHaveText("1.25");
  await expect(page.locator("#connection")).toBeHidden();
});

test("a drag on a slow link gets rough drafts, and exact numbers once it ends", async ({ page, server }) => {
  await open(page, `${await throttle(server, { bitsPerSecond: 1e6 })}/?steps=1000&tol=0&step=1000`);
  const loss = page.locator(".run .loss").first();
  const { x, y, width, height } = await page.locator("#all-lr-slider").boundingBox();
  let moves = 0;
  const move = () => page.mouse.move(x + width * (0.2 + (moves++ % 20) / 100), y + height / 2);
  await move();
  await page.mouse.down();
  await expect.poll(() => move().then(() => loss.textContent()), { intervals: [30], timeout: 30_000 }).toMatch(/^≈/);
  await page.mouse.up();
  await expect(loss).toHaveText(/^\d/);
});

test.describe("with room for one page", () => {
  test.use({ serverFlags: ["-max-sessions=1"] });

  test("the second is told that the server is full, and gets in once the first has left", async ({
    page,
    visitor,
    server,
  }) => {
    await open(page);
    const second = await visitor();
    await second.goto(server.url);
    await expect(second.locator("#connection")).toContainText("The server is full");
    await page.close();
    await expect(second.locator("#connection")).toBeHidden();
  });
});
