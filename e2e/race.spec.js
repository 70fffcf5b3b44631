import { expect, expectAccessible, linkOf, open, pixels, test } from "./support.js";

const runOf = (page, id) =>
  linkOf(page)
    .getAll("run")
    .find((run) => run.startsWith(id)) ?? "";
const labels = (page) => page.locator(".run .label");

test("opens on six racers, with nothing to scroll", async ({ page }) => {
  await open(page);
  await expect(labels(page)).toHaveText(["Momentum", "Nesterov", "Adagrad", "RMSProp", "Adadelta", "Adam"]);
  expect(await page.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight)).toBe(0);
  await expect(page.locator("#summary")).toContainText("Adam: reaches a minimum");
  await expect(page.locator("#results tr").last()).toContainText("3, 0.5");
  await expectAccessible(page);
});

test("γ bends the paths while it is held, and keeps the playhead", async ({ page }) => {
  await open(page, "/?step=40");
  const entries = await page.evaluate(() => history.length);
  const loss = page.locator(".run .loss").first();
  const track = await page.locator("#all-gamma-slider").boundingBox();
  await page.mouse.move(track.x + track.width * 0.6, track.y + track.height / 2);
  await page.mouse.down();
  await expect(page.locator("#all-gamma")).not.toHaveValue("0.9");
  const [before, lossBefore] = [await pixels(page), await loss.textContent()];
  await page.mouse.move(track.x + track.width * 0.2, track.y + track.height / 2, { steps: 12 });
  await expect.poll(() => pixels(page)).not.toBe(before);
  await expect(loss).not.toHaveText(lossBefore);
  await page.mouse.up();
  await expect.poll(() => runOf(page, "momentum")).toMatch(/gamma:0\.[56]/);
  const gamma = await page.locator("#all-gamma").inputValue();
  expect(runOf(page, "momentum")).toBe(`momentum,lr:0.009,gamma:${gamma}`);
  expect(runOf(page, "nesterov")).toBe(`nesterov,lr:0.009,gamma:${gamma}`);
  expect(runOf(page, "rmsprop")).toContain("gamma:0,");
  await expect(page.locator("#step-count")).toContainText("step 40 /");
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);
  await page.goBack();
  await expect(page.locator("#all-gamma")).toHaveValue("0.9");
  await page.goForward();
  await expect(page.locator("#all-gamma")).toHaveValue(gamma);
});

test("a shared slider reads mixed, and leaves a method's second run alone", async ({ page }) => {
  await open(page, "/?run=momentum,lr:0.01,gamma:0.5&run=nesterov&run=adam,lr:0.1&run=adam,lr:0.2&run=adadelta");
  await expect(page.locator("#all-gamma")).toHaveValue("mixed");
  await page.locator("#all-beta1").fill("0,5");
  await page.locator("#all-lr").fill("0.02");
  await page.keyboard.press("Enter");
  await expect
    .poll(() =>
      linkOf(page)
        .getAll("run")
        .slice(2)
        .map((run) => run.split(",", 3).join()),
    )
    .toEqual(["adam,lr:0.2,beta1:0.5", "adam,lr:0.4,beta1:0.9", "adadelta,lr:1,rho:0.95"]);
});

test("a bad value is named, and both the picture and the typing stay", async ({ page }) => {
  await open(page);
  const before = await pixels(page);
  await page.locator("#all-gamma").fill("1.5");
  await page.keyboard.press("Enter");
  await expect(page.locator("#toast")).toHaveText("γ cannot be 1.5: it must be from 0 to 1.");
  await expect(page.locator("#all-gamma")).toHaveValue("1.5");
  expect(await pixels(page)).toBe(before);
});

test("runs are added, duplicated, hidden and removed", async ({ page }) => {
  await open(page, "/?run=gd");
  await page.locator("#add-run").selectOption("adam");
  await page.getByRole("button", { name: "Duplicate" }).click();
  await expect(labels(page)).toHaveText(["Descent", "Adam", "Adam (2)"]);
  await page.locator("#run2-fold").click();
  await page.locator("#run2-as").selectOption("keras");
  await expect(page.locator("#run2-eps")).toHaveValue("1e-7");
  await expect(page.locator("#run2-body")).toContainText("Keras adds ε before the bias correction");
  await page.locator("#run2-schedule").selectOption("cosine");
  await expect(page.locator("#run2-body .schedule-plot")).toBeVisible();
  await page.locator("#run2-hide").check();
  await expect(page.locator(".run .verdict").last()).toHaveText("hidden");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(labels(page)).toHaveText(["Descent", "Adam"]);
});

test("the keyboard keeps its place among the runs, and is taken to the settings", async ({ page }) => {
  await open(page, "/?open=2");
  await page.getByRole("button", { name: "Duplicate" }).press("Enter");
  await expect(page.locator(".run")).toHaveCount(7);
  await expect(page.locator("#run1-head")).toBeFocused();
  await page.getByRole("button", { name: "Remove" }).press("Enter");
  await expect(page.locator(".run")).toHaveCount(6);
  await expect(page.locator("#run2-head")).toBeFocused();

  await page.locator('[data-action="settings"]').press("Enter");
  await expect(page.locator("#settings :focus")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.locator('[data-action="settings"]')).toBeFocused();

  await page.locator("#add-run").press("ArrowDown");
  await expect(page.locator("#add-run:open")).toBeVisible();
  await expect(page.locator(".run")).toHaveCount(6);
});

test("failure is explained", async ({ page }) => {
  await open(page, "/?surface=ravine&run=gd,lr:0.6");
  await expect(page.locator(".run .verdict")).toContainText("diverges at step");
  await expect(page.locator(".why")).toHaveText(
    "From step 0, at (−5, −2), η is above 2/λmax = 0.5, so each step overshoots. Lower η.",
  );
});

test("playback steps, scrubs and plays from the keyboard", async ({ page }) => {
  await open(page, "/?surface=bowl&start=4,-2&steps=8&speed=4&run=gd,lr:0.25");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".run .loss")).toHaveText("1.25");
  await expect.poll(() => linkOf(page).get("step")).toBe("2");
  await page.keyboard.press("Space");
  await expect(page.locator("#step-count")).toHaveText("step 8 / 8");
  await page.getByRole("button", { name: "Run longer" }).click();
  await expect(page.locator("#step-count")).toHaveText("step 16 / 16");
});

test("every chart draws, on every kind of axes", async ({ page }) => {
  await open(page, "/?surface=styblinski");
  const seen = new Set([await pixels(page, "#chart canvas")]);
  const choices = { chart: ["distance", "gradient", "step", "rate"], axes: ["linear", "loglog"] };
  for (const [key, values] of Object.entries(choices)) {
    for (const value of values) {
      await page.locator(`#screen-${key}`).selectOption(value);
      const inked = (canvas) =>
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
      const isNew = async () =>
        !seen.has(await pixels(page, "#chart canvas")) && page.locator("#chart canvas").evaluate(inked);
      await expect.poll(isNew).toBe(true);
      seen.add(await pixels(page, "#chart canvas"));
    }
  }
});

test("settings, the menu and the help are accessible, in Chinese too", async ({ page }) => {
  await open(page, "/?surface=ravine&view=side");
  await page.getByRole("button", { name: "More" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "中文" }).click();
  await page.locator('[data-action="settings"]').click();
  await expect(page.locator("#settings")).toContainText("条件数");
  expect(linkOf(page).get("view")).toBe("side");
  await expectAccessible(page);
  await page.keyboard.press("?");
  await expect(page.locator("#help")).toBeVisible();
  await expectAccessible(page);
});

test("more steps leave a cosine run's past as it was", async ({ page, request }) => {
  const pathOf = async () => (await (await request.get(`/api/run?${linkOf(page)}`)).json()).runs[0].path;
  await open(page, "/?surface=bowl&steps=20&run=gd,lr:0.01,schedule:cosine");
  const before = await pathOf();
  await page.locator('[data-action="run_longer"]').click();
  await expect.poll(() => linkOf(page).get("steps")).toBe("40");
  expect((await pathOf()).slice(0, 21)).toEqual(before);
});

test("an escape downhill is no failure, and a blow-up has its reason", async ({ page }) => {
  await open(page, "/?surface=saddle");
  await expect(page.locator(".verdict").first()).toHaveText("escapes downhill");
  await open(page, "/");
  await page.locator("#all-gamma").fill("49/50");
  await page.keyboard.press("Enter");
  await expect(page.locator(".why").nth(1)).toContainText(/By step \d+ momentum carries it up to .* Lower γ or η/);
});
