import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const legend = (page) => page.locator("#step-arrows li:visible b");
const runOf = (page, run = 0) => linkOf(page).getAll("run")[run];

// On x² + y² from (4, −2), a length of 1 mirrors the point, and 0.5 lands on the minimum.
test("a line search is chosen in the run's row, and the Step tab shows its trials", async ({ page }) => {
  await open(page, "/?surface=bowl&start=4,-2&run=gd,lr:0.1&open=1&tab=step&step=0");
  await page.getByLabel("Line search").selectOption("backtrack");
  await expect.poll(() => runOf(page)).toBe("gd,lr:1,search:backtrack,c1:0.0001,shrink:0.5");
  await expect(page.locator("#step-trials")).toHaveText("Lengths tried (2): 1, 0.5");
  await expect(page.locator("#step-next")).toContainText("with J\u00a0=\u00a00.");
  await expect(legend(page)).toHaveText(["step", "trials"]);
  await expectAccessible(page);
  await page.getByLabel("Line search").selectOption("none");
  await expect.poll(() => runOf(page)).toMatch(/^gd,lr:0\.\d+$/);
  await expect(page.locator("#step-ray")).toBeHidden();
});

test("each method's own shapes are named in the legend", async ({ visitor }) => {
  const page = await visitor(phone);
  const runs = "run=bfgs&run=trust&run=frankwolfe&run=gd,lr:0.4";
  await open(page, `/?surface=booth&start=-4,1&within=disc,-4,0,2&${runs}&tab=step&step=0`);
  for (const [run, name] of ["learnt", "trust region", "corner", "projection"].entries()) {
    await page.locator("#step select").selectOption({ index: run });
    await expect(legend(page).filter({ hasText: name })).toBeVisible();
  }
});

test("a search that finds no step says so", async ({ page }) => {
  await open(page, "/?f=2abs(x)%2Bx%2B(y-5)^2/100&start=0,0&run=bfgs&tab=step");
  await expect(page.locator(".verdict")).toHaveText("finds no lower point at step 1");
  await expect(page.locator("#step-next")).toHaveText("No length lowers J enough, so θ stays.");
});

test("the chart counts evaluations, once a run has more than one a step", async ({ page }) => {
  await open(page, "/?surface=rosenbrock&run=gd,lr:0.001");
  await expect(page.locator("#screen-per")).toBeHidden();
  await page.locator("#add-run").selectOption("cg");
  await expect(page.locator(".verdict").last()).toContainText("reaches a minimum");
  const bySteps = await pixels(page, "#chart canvas");
  const counted = page.waitForResponse("**/api/series");
  await page.locator("#screen-per").selectOption("evaluation");
  const { runs } = await (await counted).json();
  expect(runs[0].values[0].slice(0, 3)).toEqual([1, 2, 3]);
  await expect.poll(() => pixels(page, "#chart canvas")).not.toBe(bySteps);
});

test("a batch chosen on the page shuffles, and a link's own batch is left alone", async ({ page }) => {
  await open(page, "/?surface=line&run=gd,lr:0.03&run=gd,lr:0.03,batch:5&open=1");
  await page.locator("#run0-batch").fill("20");
  await page.keyboard.press("Enter");
  await expect.poll(() => runOf(page)).toBe("gd,lr:0.03,batch:20,sampling:shuffle");
  await page.locator("#run1-head").click();
  await page.locator("#run1-batch").fill("6");
  await page.keyboard.press("Enter");
  await expect.poll(() => runOf(page, 1)).toBe("gd,lr:0.03,batch:6");
});

// With η = 0.25, steps on x² + y² multiply θ by 1 − m/2: for m = 1/t, by ½ and then ¾.
test("a schedule is typed in the run's row, and a slip loses nothing", async ({ page }) => {
  await open(page, "/?surface=bowl&start=8,0&steps=2&run=gd,lr:0.25&open=1");
  await page.locator("#run0-fold").click();
  await page.locator("#run0-schedule").selectOption("new");
  const box = page.locator("#run0-formula");
  await expect(box).toHaveValue("1/sqrt(t)");
  await box.fill("1/t");
  await expect(page.locator(".run .loss")).toHaveText("9");
  await box.fill("1/n");
  await expect(page.locator("#run0-formula-note .error")).toContainText("cannot use “n”");
  await expect(box).toHaveValue("1/n");
  await expect(box).toBeFocused();
  await expectAccessible(page);
  await page.reload();
  await expect(box).toHaveValue("1/t");
  await page.locator("#run0-schedule").selectOption("constant");
  await expect.poll(() => linkOf(page).has("schedule")).toBe(false);
  await expect(page.locator(".run .loss")).toHaveText("4");
});
