import { ask, join, present } from "./class.js";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

// The nearest point to the bowl's bottom is where a run ends, so the loss there is its squared distance from the origin.
const BOWL = "/?surface=bowl&start=4,2&box=-1,7,-4,4&run=gd,lr:0.25";

const within = (page) => () => linkOf(page).get("within");
const numbers = (page) => within(page)().split(",").slice(1).map(Number);
const loss = (page) => page.locator(".run .loss").first();
const moveButton = (page) => page.getByRole("button", { name: "Move the region" });

/** Returns the pixel of a point of BOWL's plane. */
async function pixelOf(page, x, y) {
  const plot = await page.locator("#flat").boundingBox();
  const scale = Math.min(plot.width, plot.height) / 8;
  return { x: plot.x + plot.width / 2 + (x - 3) * scale, y: plot.y + plot.height / 2 - y * scale };
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Reports whether the flat plot is shaded at a point of BOWL's plane. */
function isShaded(page, x, y) {
  return page.locator("#paths").evaluate(
    (canvas, [x, y]) => {
      const scale = Math.min(canvas.width, canvas.height) / 8;
      const pixel = [canvas.width / 2 + (x - 3) * scale, canvas.height / 2 - y * scale];
      return canvas.getContext("2d").getImageData(...pixel, 1, 1).data[3] > 0;
    },
    [x, y],
  );
}

test("a region is chosen, typed, refused, kept on another surface and removed", async ({ page }) => {
  await open(page, BOWL);
  await page.locator('[data-action="settings"]').click();
  const menu = page.getByRole("combobox", { name: "Constraint" });
  await menu.selectOption("disc");
  await expect(page.locator(".run .verdict")).toContainText("held by the constraint");
  for (const [name, value] of Object.entries({ x: "4", y: "0", r: "1,5" })) {
    await page.locator(`#region-${name}`).fill(value);
    await page.keyboard.press("Enter");
  }
  await expect.poll(within(page)).toBe("disc,4,0,1.5");
  await expect(loss(page)).toHaveText("6.25");
  expect([await isShaded(page, 5, -0.5), await isShaded(page, 1, -3)]).toEqual([false, true]);
  await expectAccessible(page);

  await page.locator("#region-r").fill("-2");
  await page.keyboard.press("Enter");
  await expect(page.locator("#toast")).toContainText("radius must be above 0");
  await expect(page.locator("#region-r")).toHaveValue("-2");
  await menu.selectOption("diamond");
  await expect.poll(within(page)).toBe("diamond,4,0,1.5");

  await page.locator("#surface").selectOption("booth");
  await expect.poll(within(page)).toMatch(/^diamond,-/);
  await menu.selectOption("");
  await expect.poll(within(page)).toBeNull();
  await expect(page.locator(".region-handle:visible, #region-r")).toHaveCount(0);
});

test("the mouse and the keyboard move and resize a region, and a drag is one undo", async ({ page }) => {
  await open(page, `${BOWL}&within=box,2,5,-1,3`);
  await expect(moveButton(page)).toBeVisible();
  await drag(page, await pixelOf(page, 3, -1), await pixelOf(page, 4, -1));
  await expect.poll(() => numbers(page)[0]).toBeCloseTo(3, 1);
  expect(numbers(page)[1] - numbers(page)[0]).toBeCloseTo(3, 9);
  const moved = within(page)();

  await drag(page, await pixelOf(page, 3, 1), await pixelOf(page, 1, 1.5));
  await expect.poll(() => numbers(page)[0]).toBeCloseTo(1, 1);
  await expect(loss(page)).toHaveText(/^(1|1\.0\d|0\.9\d+)$/);
  expect([linkOf(page).get("box"), linkOf(page).get("start")]).toEqual(["-1,7,-4,4", "4,2"]);
  await page.keyboard.press("Control+z");
  await expect.poll(within(page)).toBe(moved);
  await page.keyboard.press("Control+z");
  await expect.poll(within(page)).toBe("box,2,5,-1,3");

  await page.getByRole("button", { name: "Region handle 2" }).press("Shift+ArrowRight");
  await expect.poll(() => numbers(page)[1]).toBeGreaterThan(5.4);
  await moveButton(page).press("ArrowUp");
  await expect.poll(() => numbers(page)[2]).toBeGreaterThan(-1);
  expect([numbers(page)[0], linkOf(page).get("box")]).toEqual([2, "-1,7,-4,4"]);
});

test("a finger drags the edge, and a tap on it still moves the start", async ({ visitor }) => {
  const page = await visitor({ ...phone, deviceScaleFactor: 1 });
  await open(page, `${BOWL}&within=half,-1,0,-2`);
  await expect(moveButton(page)).toBeVisible();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await pixelOf(page, 2.2, -1));
  for (const x of [2.7, 3.2]) await touch("touchMove", await pixelOf(page, x, -1));
  await touch("touchEnd");
  await expect.poll(() => numbers(page)[2]).toBeCloseTo(-3, 1);
  const { x, y } = await pixelOf(page, 3, -1);
  await page.touchscreen.tap(x, y);
  await expect.poll(() => Number(linkOf(page).get("start").split(",")[1])).toBeCloseTo(-1, 1);
});

test("the region is drawn and dragged in 3D", async ({ page }) => {
  await open(page, `${BOWL}&within=disc,3,0,2&view=3d&camera=0,70,1`);
  const surface = () => page.locator("#view3d-surface").evaluate((canvas) => canvas.toDataURL());
  const { x, y } = await moveButton(page).boundingBox();
  const before = await surface();
  await drag(page, { x: x + 14, y: y + 14 }, { x: x + 54, y: y + 14 });
  await expect.poll(() => numbers(page)[0]).toBeGreaterThan(3.3);
  expect([numbers(page)[2], linkOf(page).get("camera")]).toEqual([2, "0,70,1"]);
  await expect.poll(surface).not.toBe(before);
});

test("Frank–Wolfe brings a region with it, and keeps it", async ({ page }) => {
  await open(page, BOWL);
  await page.locator("#add-run").selectOption("frankwolfe");
  await expect(page.locator("#toast")).toContainText("needs a region");
  await expect.poll(within(page)).toMatch(/^diamond,/);
  await expect(page.locator(".run")).toHaveCount(2);
  await page.locator('[data-action="settings"]').click();
  await page.locator("#scene-within").selectOption("");
  await expect(page.locator("#toast")).toContainText("needs a bounded region");
  await expect(page.locator("#scene-within")).toHaveValue("diamond");
});

test("a class sees the region during a question, and cannot move it", async ({ page, visitor }) => {
  const { link } = await present(page, `${BOWL}&within=disc,4,0,1.5`);
  const student = await join(visitor, link);
  await expect(moveButton(student)).toBeVisible();
  await ask(page, "Descent");
  await expect(student.locator("#question")).toBeVisible();
  await expect(student.locator(".region-handle:visible")).toHaveCount(0);
  await expect(page.locator(".region-handle:visible")).toHaveCount(0);
  expect([await isShaded(student, 5, -0.5), await isShaded(student, 1, -3)]).toEqual([false, true]);
});

test("on a curve each end of the interval is dragged by itself", async ({ page }) => {
  await open(page, "/?f=x^2&start=4,0&box=-1,7,-4,4&run=gd,lr:0.25&within=disc,4,0,2");
  const { x, y } = await page.getByRole("button", { name: "Region handle 1" }).boundingBox();
  const unit = (await page.locator("#flat").boundingBox()).width / 8;
  await drag(page, { x: x + 14, y: y + 80 }, { x: x + 14 + unit, y: y + 80 });
  await expect.poll(() => numbers(page)[0] - numbers(page)[2]).toBeCloseTo(3, 1);
  expect(numbers(page)[0] + numbers(page)[2]).toBeCloseTo(6, 9);
  await expect(loss(page)).toHaveText(/^(9|9\.0\d|8\.9\d)$/);
});
