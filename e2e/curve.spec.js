import { join, present, press } from "./class.js";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

const numbers = (page, key) => linkOf(page).get(key)?.split(",").map(Number) ?? [];
// Descent at η = 0.25 halves the point at each step: −8, −4, −2, −1.
const halving = (variable = "x") =>
  `/?f=${variable}^2&start=-8&box=-10,10,-10,10&range=-20,100&steps=3&step=3&run=gd,lr:0.25`;

/** Returns the pixel of the page at a value and a loss, once the plot shows `halving`. */
async function pixelAt(page, value, loss) {
  await expect(page.locator("#flat")).toHaveAccessibleName(/curve/);
  const { x, y, width, height } = await page.locator("#flat").boundingBox();
  return [x + (width * (value + 10)) / 20, y + (height * (100 - loss)) / 120];
}

/** Reports whether the paths' canvas has ink within a few pixels of a value and a loss. */
function inked(page, value, loss) {
  return page.locator("#paths").evaluate(
    (canvas, [across, down]) => {
      const { data } = canvas.getContext("2d").getImageData(across * canvas.width - 3, down * canvas.height - 3, 6, 6);
      return data.some(Boolean);
    },
    [(value + 10) / 20, (100 - loss) / 120],
  );
}

test("a curve has its iterates on it, and its start follows the mouse and the keys", async ({ page }) => {
  await open(page, halving("y"));
  for (const value of [-8, -4, -2, -1]) await expect.poll(() => inked(page, value, value ** 2)).toBe(true);
  expect(await inked(page, -6, 40), "a hop leaves its chord").toBe(false);
  await page.mouse.move(...(await pixelAt(page, -8, 64)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(page, 6, 0)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => numbers(page, "start")[1]).toBeCloseTo(6, 1);
  expect(numbers(page, "start")[0]).toBe(0);
  await expect.poll(() => inked(page, 3, 9)).toBe(true);
  await page.mouse.move(...(await pixelAt(page, -5, 80)), { steps: 3 });
  await expect(page.locator("#readout")).toHaveText(/^y = −(5|4\.9)[\d.]*\sJ = 2[45][\d.]*\sJ′ = −(10|9\.9)/);
  await page.locator("#start").press("Shift+ArrowLeft");
  await expect.poll(() => numbers(page, "start")[1]).toBeLessThan(5.5);
  await expectAccessible(page);
});

test("a curve pans, zooms and fits along both axes", async ({ page }) => {
  await open(page, halving());
  const viewport = () => [...numbers(page, "box").slice(0, 2), ...numbers(page, "range")].map(Math.round);
  await page.mouse.move(...(await pixelAt(page, 0, 60)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(page, 4, 40)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(viewport).toEqual([-14, 6, 0, 120]);
  await page.locator('[data-action="zoom_in"]').click();
  await expect.poll(viewport).toEqual([-11, 3, 20, 100]);
  await page.locator('[data-action="fit_paths"]').click();
  await expect.poll(viewport).toEqual([-9, -0, -10, 75]);
  await page.locator('[data-action="reset_view"]').click();
  await expect(page).not.toHaveURL(/range=/);
});

test("the curve is offered only for one variable, and the contours survive a reload", async ({ page }) => {
  const view = (name) => page.getByRole("radio", { name });
  await open(page, "/?f=x^2%2By^2");
  await expect(view("Curve")).toHaveCount(0);
  await page.locator("#formula-text").fill("x^2");
  await expect(view("Curve")).toBeChecked();
  await expect.poll(() => linkOf(page).get("f")).toBe("x^2");
  await view("Overlay").check();
  await expect(page).toHaveURL(/view=overlay/);
  await page.reload();
  await expect(view("Curve")).not.toBeChecked();
  await expect(page.locator("#flat")).toHaveAccessibleName(/Contour/);
  await page.goBack();
  await expect(view("Curve")).toBeChecked();
  await page.locator("#surface").selectOption("bowl");
  await expect(view("Overlay")).toBeChecked();
  await expect(view("Curve")).toHaveCount(0);
});

test("the Step tab draws the tangent, and the parabola for Newton's method", async ({ page }) => {
  // At x = 5, x⁴/25 has the value 25, the slope 20 and the curvature 12.
  await open(page, "/?f=x^4/25&start=5&box=-10,10,-10,10&range=-20,100&run=newton&run=gd,lr:0.01&tab=step&step=0");
  await expect.poll(() => inked(page, 8, 25 + 20 * 3)).toBe(true);
  await expect.poll(() => inked(page, 1, 25 - 20 * 4 + 6 * 16)).toBe(true);
  await expect(page.locator("#step-next")).toContainText(/x\s=\s3\.333,/);
  await expect(page.locator("#step-numbers > var:visible")).toHaveText(["x"]);
  await page.locator('#step [data-key="focus"]').selectOption("2");
  await expect.poll(() => inked(page, 1, 41)).toBe(false);
  await expect(page.locator('[data-legend="parabola"]')).toBeHidden();
});

test("a finger drags the start along the curve in a frame", async ({ visitor }) => {
  const page = await visitor({ ...phone, deviceScaleFactor: 1 });
  await open(page, `/embed${halving().slice(1)}`);
  await expect.poll(() => inked(page, -8, 64)).toBe(true);
  await expect(page.locator("#screen-view option")).toHaveText(["Curve", "Overlay", "Side by side", "3D"]);
  const devtools = await page.context().newCDPSession(page);
  for (const [type, value] of [
    ["touchStart", -8],
    ["touchMove", -2],
    ["touchMove", 6],
  ]) {
    const [x, y] = await pixelAt(page, value, 64);
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => inked(page, 6, 36)).toBe(true);
});

test("a class guesses on the curve", async ({ page, visitor }) => {
  const { link } = await present(page, halving());
  const student = await join(visitor, link);
  await press(page, "Predict");
  await page.locator("#asked-step").fill("1");
  await press(page, "Ask");
  await expect(student.locator("#question")).toBeVisible();
  await student.touchscreen.tap(...(await pixelAt(student, -3.5, 90)));
  await expect(student.locator("#own-guess")).toHaveText(/^Your guess: x = −3\.[45]\d?$/);
  await expect(page.locator("#guess-count")).toHaveText("1");
  await press(page, "Reveal");
  await expect(student.locator("#own-guess")).toHaveText(/^Near! You were 0\.[45]\d? away\.$/);
  await expect(page.locator("#near-count")).toHaveText("1 within 1 of the answer");
});
