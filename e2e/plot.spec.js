import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const numbers = (page, key) => linkOf(page).get(key)?.split(",").map(Number) ?? [];
const SQUARE = "/?surface=bowl&box=-2,2,-2,2&start=1,1";

/** Returns the plot's centre, and its pixels per unit when it shows SQUARE. */
async function frameOf(page) {
  const { x, y, width, height } = await page.locator("#flat").boundingBox();
  return { x: x + width / 2, y: y + height / 2, scale: Math.min(width, height) / 4, width };
}

for (const deviceScaleFactor of [1, 2, 3]) {
  test(`is sharp at pixel ratio ${deviceScaleFactor}, and a click lands within a pixel`, async ({ visitor }) => {
    const page = await visitor({ deviceScaleFactor });
    await open(page, SQUARE);
    await page.setViewportSize({ width: 1111, height: 777 });
    const across = () => page.locator("#paths").evaluate((canvas) => canvas.width);
    const { x, y, scale, width } = await frameOf(page);
    await expect.poll(across).toBe(Math.round(width * deviceScaleFactor));
    await page.mouse.click(x - 150, y + 90);
    await expect.poll(() => numbers(page, "start")[0]).toBeLessThan(0);
    const [startX, startY] = numbers(page, "start");
    expect(Math.hypot(startX * scale + 150, startY * scale + 90)).toBeLessThan(1);
  });
}

// Descent just inside its limit crosses y = 0 at every step, while x creeps from −5 to beyond −0.5.
for (const box of ["-5,-0.5,-2.2,2.2", "-4,-2,-0.5,0.5"]) {
  test(`a long zigzag is drawn all the way across the box ${box}`, async ({ visitor }) => {
    const page = await visitor({ reducedMotion: "reduce" });
    await open(page, `/?surface=ravine&condition=400&start=-5,-2&run=gd,lr:0.499&box=${box}`);
    const widestGap = (canvas) => {
      const across = Math.round(0.6 * canvas.width);
      const { data } = canvas.getContext("2d").getImageData(0.2 * canvas.width, canvas.height / 2, across, 1);
      const row = Array.from({ length: across }, (_, x) => (data[4 * x + 3] ? "|" : " ")).join("");
      return Math.max(...row.split("|").map((gap) => gap.length));
    };
    await expect.poll(() => page.locator("#paths").evaluate(widestGap)).toBeLessThan(16);
  });
}

test("at 320 pixels the surface has a legible name, and the view a menu", async ({ visitor }) => {
  const page = await visitor({ ...phone, viewport: { width: 320, height: 568 } });
  await open(page);
  expect((await page.locator("#surface").boundingBox()).width).toBeGreaterThan(120);
  await page.locator("#screen-view").selectOption("side");
  await expect(page).toHaveURL(/view=side/);
  await expectAccessible(page);
});

test("the start cannot be dragged off the plot, and moves by keyboard", async ({ page }) => {
  await open(page, SQUARE);
  const { x, y, scale } = await frameOf(page);
  await page.mouse.move(x + scale, y - scale);
  await page.mouse.down();
  await page.mouse.move(x, 0, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => numbers(page, "start")[1]).toBeGreaterThan(1.8);
  const [, top] = numbers(page, "start");
  expect(top).toBeLessThan(2);
  await page.locator("#start").press("ArrowDown");
  await expect.poll(() => numbers(page, "start")[1]).toBeLessThan(top);
});

test("pans, zooms and resets", async ({ page }) => {
  await open(page, SQUARE);
  const { x, y, scale } = await frameOf(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - scale, y, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => numbers(page, "box")[0]).toBeCloseTo(-1, 1);
  const panned = await pixels(page, "#background");
  await page.mouse.wheel(0, -200);
  await expect.poll(() => numbers(page, "box")[3]).toBeLessThan(1.9);
  expect(await pixels(page, "#background")).not.toBe(panned);
  await page.getByRole("button", { name: "Reset the view" }).click();
  await expect.poll(() => numbers(page, "box")[3]).toBeGreaterThan(2);
  expect(numbers(page, "start")).toEqual([1, 1]);
});

test("on a phone the plot stays in view while a finger moves a slider", async ({ visitor }) => {
  const page = await visitor(phone);
  await open(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
  await page.locator("#run5-head").tap();
  const slider = page.locator("#run5-lr-slider");
  await slider.scrollIntoViewIfNeeded();
  const [before, track] = [await pixels(page), await slider.boundingBox()];
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const along = (share) => ({ x: track.x + track.width * share, y: track.y + track.height / 2 });
  await touch("touchStart", along(0.7));
  for (const share of [0.6, 0.5, 0.4]) await touch("touchMove", along(share));
  await expect.poll(() => pixels(page)).not.toBe(before);
  await expect(page.locator("#paths")).toBeInViewport({ ratio: 0.99 });
  await touch("touchEnd");

  await touch("touchStart", { x: 200, y: 400 }, { x: 260, y: 400 });
  await touch("touchMove", { x: 170, y: 400 }, { x: 290, y: 400 });
  await touch("touchEnd");
  await expect.poll(() => numbers(page, "box")[1] - numbers(page, "box")[0]).toBeCloseTo(4.4 / 2, 1);
});
