import { expect, expectAccessible, linkOf, open, pixels, test } from "./support.js";

test("the address gives a fresh browser the same picture", async ({ page, visitor }) => {
  await open(page);
  await page.locator("#surface").selectOption("himmelblau");
  await expect.poll(() => linkOf(page).get("surface")).toBe("himmelblau");
  await page.getByRole("button", { name: "Random start" }).click();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await page.getByRole("radio", { name: "Side by side" }).check();
  await page.locator("#scrubber").fill("7");
  await expect.poll(() => linkOf(page).get("step")).toBe("7");
  const other = await visitor();
  await open(other, page.url());
  await expect(other.locator("#step-count")).toContainText("step 7 /");
  await expect(other.locator(".run-head")).toHaveText(await page.locator(".run-head").allTextContents());
  for (const canvas of ["#paths", "#background"]) {
    await expect.poll(async () => (await pixels(other, canvas)) === (await pixels(page, canvas))).toBe(true);
  }
});

test("a bad link offers the scene without the value", async ({ page }) => {
  await page.goto("/?surface=booth&run=momentum,gamma:1.5");
  await expect(page.locator("main")).toContainText("gamma cannot be 1.5");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Open the scene without it" }).click();
  await expect(page.locator("#surface")).toHaveValue("booth");
  await expect(page.locator(".run .label")).toHaveText(["Momentum"]);
});

test("a restart loses nothing, and a change made meanwhile arrives", async ({ page, server }) => {
  await open(page, "/?surface=bowl&start=4,-2&steps=1&run=gd,lr:0.25&open=1");
  await expect(page.locator(".run .loss")).toHaveText("5");
  const before = await pixels(page);
  await server.stop("SIGKILL");
  await expect(page.locator("#connection")).toHaveText("Reconnecting…");
  await page.locator("#run0-lr").fill("0.375");
  await page.keyboard.press("Enter");
  expect(await pixels(page)).toBe(before);
  await server.start();
  await expect(page.locator(".run .loss")).toHaveText("1.25");
  await expect(page.locator("#connection")).toBeHidden();
});

test("the first picture does not wait for the socket", async ({ page }) => {
  await page.routeWebSocket(/socket/, () => {});
  await page.goto("/");
  await expect(page.locator(".run .verdict").first()).toContainText("minimum");
});

test("the opening race is drawn at its final size, and ahead of its controls where they cannot move it", async ({
  visitor,
}) => {
  for (const [width, height, rows] of [
    [390, 844, 0],
    [720, 940, 0],
    [820, 1180, 6],
    [1280, 720, 0],
  ]) {
    const page = await visitor({ viewport: { width, height } });
    await page.addInitScript(() => {
      const { stroke } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.stroke = function (...args) {
        if (this.canvas.id === "paths")
          window.first ??= { height: this.canvas.height, rows: document.querySelectorAll(".run").length };
        stroke.apply(this, args);
      };
    });
    await open(page);
    await expect(page.locator(".run")).toHaveCount(6);
    const final = await page.locator("#paths").evaluate((canvas) => Math.round(canvas.getBoundingClientRect().height));
    expect(await page.evaluate(() => window.first)).toEqual({ height: final, rows });
  }
});
