import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

test.use({ reducedMotion: "reduce" });
test.slow();

const RAVINE = "/?surface=ravine&steps=200&tab=tune&run=momentum,lr:0.01&run=adam,lr:0.1&run=gd,lr:0.1";
const BASINS = "/?surface=himmelblau&steps=150&tab=tune&map=basins&run=gd,lr:0.01&run=gd,lr:10";

/** Collects the forms that the page posts to a route. */
function requestsTo(page, route) {
  const forms = [];
  page.on("request", (request) => {
    if (request.url().endsWith(route)) forms.push(new URLSearchParams(request.postData()));
  });
  return forms;
}

const finished = (page, selector = "#map") =>
  expect(page.locator(selector)).toHaveAttribute("aria-busy", "false", { timeout: 30000 });

const runValue = (page, run, key) => Number(new RegExp(`${key}:([^,]+)`).exec(linkOf(page).getAll("run")[run])?.[1]);

async function onMap(page, across, down) {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  return [x + across * width, y + down * height];
}

async function dragSlider(page, name, moved) {
  const { x, y, width, height } = await page.locator(".sliders").getByRole("slider", { name }).boundingBox();
  await page.mouse.move(x + 0.4 * width, y + height / 2);
  await page.mouse.down();
  let turn = 0;
  await expect(async () => {
    await page.mouse.move(x + (turn++ % 2 ? 0.3 : 0.6) * width, y + height / 2, { steps: 10 });
    expect(await moved()).toBe(true);
  }).toPass({ intervals: [0] });
  await page.mouse.up();
}

test("dragging on the map moves the run and its path, and asks for no new map", async ({ page }) => {
  const asked = requestsTo(page, "/api/map");
  await open(page, RAVINE);
  await finished(page);
  await expect(page.locator("#map-legend")).toContainText("steps to converge");
  await expectAccessible(page);
  const before = await pixels(page);
  await page.mouse.move(...(await onMap(page, 0.5, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await onMap(page, 0.96, 0.8)), { steps: 5 });
  await expect(page.locator(".run .verdict").first()).toContainText("diverges");
  await expect.poll(() => pixels(page)).not.toBe(before);
  await page.mouse.up();
  await expect(page.locator("#map-reading")).toContainText("diverges");
  // Momentum is stable for 4η < 2 + 2γ.
  await expect.poll(() => 4 * runValue(page, 0, "lr") - 2 * runValue(page, 0, "gamma")).toBeGreaterThan(2);
  expect(runValue(page, 1, "lr")).toBe(0.1);
  await dragSlider(page, /γ/, async () => /γ 0\.[89]/.test(await page.locator("#map-reading").textContent()));
  await page.goBack();
  await finished(page);
  expect(asked.length).toBe(1);
});

test("arrow keys move one value each, and leave the playhead alone", async ({ page }) => {
  await open(page, `${RAVINE}&step=5`);
  await finished(page);
  await page.locator("#map").press("ArrowRight");
  await expect.poll(() => runValue(page, 0, "lr")).toBeCloseTo(0.012, 3);
  expect(runValue(page, 0, "gamma")).toBe(0.9);
  await page.locator("#map").press("Shift+ArrowDown");
  await expect.poll(() => runValue(page, 0, "gamma")).toBeCloseTo(0.83, 2);
  await expect(page.locator("#step-count")).toContainText("step 5 ");
});

test("a tap sets the run on a phone", async ({ visitor, server }) => {
  const page = await visitor(phone);
  await open(page, server.url + RAVINE);
  await finished(page);
  await page.touchscreen.tap(...(await onMap(page, 0.8, 0.8)));
  await expect.poll(() => runValue(page, 0, "lr")).toBeGreaterThan(0.1);
});

test("axes swap, suit each run, and come down to one", async ({ page }) => {
  await open(page, `${RAVINE}&focus=2`);
  await page.locator("#mapy").selectOption("beta2");
  await page.locator("#mapx").selectOption("beta2");
  await expect(page.locator("#map-reading")).toContainText("β₂ 0.999 · η 0.1 ·");
  await expect.poll(() => [linkOf(page).get("mapx"), linkOf(page).get("mapy")]).toEqual(["beta2", "lr"]);
  const focus = page.locator("#tune-choices").getByLabel("Run");
  await focus.selectOption("1");
  await expect(page.locator("#map-reading")).toContainText("γ 0.9 · η 0.01 ·");
  await focus.selectOption("3");
  await expect(page.locator("#map-reading")).toHaveText("η 0.1 · still descending at step 200");
  await expect(page.locator("#mapy")).toBeHidden();
  await expect(page.locator("#toast")).toBeHidden();
  await page.locator("#screen-measure").selectOption("loss");
  await expect(page.locator("#map-reading")).toContainText("last loss 7.73e−4");
});

test("a bad axis or too much work is explained", async ({ page }) => {
  await open(page, `${RAVINE}&mapx=speed`);
  await expect(page.locator("#toast")).toContainText("cannot vary “speed”");
  await expect(page.locator("#mapx")).toHaveValue("lr");
  await open(page, "/?surface=logistic&steps=100000&run=adam&tab=tune");
  await expect(page.locator("#map-error")).toContainText("Lower steps to");
  await page.getByRole("radio", { name: "Loss" }).check();
  await expect(page.locator("#map-error")).toHaveText("");
});

test("another slider gets drafts, then the whole map; a closed tab gets nothing", async ({ page }) => {
  const asked = requestsTo(page, "/api/map");
  await open(page, `${RAVINE}&focus=2`);
  await finished(page);
  await dragSlider(page, /β₂/, () => asked.some((form) => form.has("passes")));
  await expect
    .poll(() => !asked.at(-1).has("passes") && asked.at(-1).get("run") === linkOf(page).getAll("run")[1])
    .toBe(true);
  await finished(page);
  await page.getByRole("radio", { name: "Loss" }).check();
  const count = asked.length;
  await page.locator("#surface").selectOption("booth");
  await expect.poll(() => linkOf(page).get("surface")).toBe("booth");
  expect(asked.length).toBe(count);
});

test("a map that is slow to come does not leave the old one to be read", async ({ page }) => {
  await open(page, RAVINE);
  await finished(page);
  await page.route("**/api/map", () => {});
  await page.locator("#surface").selectOption("bowl");
  await expect(page.locator("#map")).toHaveClass("stale");
  await expect(page.locator("#map-reading")).toContainText(await page.locator(".verdict").first().textContent());
});

test("a new scene aborts the map under way", async ({ page }) => {
  await open(page, "/?surface=rastrigin&tol=0&steps=5000&run=adam&tab=tune");
  await expect(page.locator("#map-legend")).toContainText("diverged", { timeout: 30000 });
  const aborted = page.waitForEvent("requestfailed");
  await page.locator("#surface").selectOption("bowl");
  expect((await aborted).postData()).toContain("rastrigin");
});

test("basins lie under the paths, follow the viewport and not the start", async ({ page }) => {
  const asked = requestsTo(page, "/api/basins");
  await open(page, BASINS);
  await expect(page.locator("#basins li").first()).toContainText("Aminimum (3, 2)");
  await finished(page, "#basins");
  await expect(page.locator("#basins li")).toContainText([
    "(3, 2)",
    "(−2.81, 3.13)",
    "(−3.78, −3.28)",
    "(3.58, −1.85)",
  ]);
  await expectAccessible(page);
  const [count, tinted] = [asked.length, await pixels(page, "#background")];
  await page.locator("#flat").click({ position: { x: 300, y: 200 } });
  await expect.poll(() => Number(linkOf(page).get("start")?.split(",")[1])).toBeGreaterThan(0);
  expect(asked.length).toBe(count);
  await page.getByRole("radio", { name: "Loss" }).check();
  await expect.poll(() => pixels(page, "#background")).not.toBe(tinted);
  await page.getByRole("radio", { name: "Tune" }).check();
  await page.getByRole("button", { name: "Zoom in" }).click();
  const top = (form) => Number(form.get("box").split(",")[3]);
  await expect.poll(() => top(asked.at(-1))).toBeCloseTo(-0.3 + 4.5 / 1.5);
});

test("side by side, each panel has its own run's basins", async ({ page }) => {
  await open(page, `${BASINS}&view=side&focus=2`);
  await expect(page.locator("#basins li")).toHaveText(["diverged100%"]);
  await finished(page, "#basins");
  // Only the second run's panel has the stripes of divergence.
  const contrast = await page.locator("#background").evaluate((canvas) =>
    [
      [20, 40],
      [canvas.width - 80, canvas.height - 80],
    ].map(([x, y]) => {
      const { data } = canvas.getContext("2d").getImageData(x, y, 12, 12);
      // Contour lines are darker too, but not redder.
      const reds = Array.from({ length: 144 }, (_, i) => data[4 * i] - data[4 * i + 1]).sort((a, b) => a - b);
      return reds[124] - reds[20];
    }),
  );
  expect(contrast[0]).toBeLessThan(15);
  expect(contrast[1]).toBeGreaterThan(20);
});

test("a fair race tunes every run in one history entry, and says how", async ({ page }) => {
  await open(page, RAVINE);
  await page.getByRole("button", { name: "Fair race" }).click();
  await expect(page.locator("#fair-report")).toContainText("96 trials of up to 200 steps");
  await expect.poll(() => runValue(page, 2, "lr")).toBeGreaterThan(0.4);
  const cells = page.locator("#fair-report tbody tr").last().locator("td");
  await expect(cells.first()).toHaveText(`η 0.1 → ${runValue(page, 2, "lr")}`);
  await expect(page.locator(".run .verdict").last()).toContainText(`step ${await cells.nth(1).textContent()}`);
  await expectAccessible(page);
  await page.goBack();
  await expect(page.locator("#fair-report table")).toBeHidden();
  expect([0, 1, 2].map((run) => runValue(page, run, "lr"))).toEqual([0.01, 0.1, 0.1]);
});

test("a fair race is not applied to a scene that has since changed", async ({ page }) => {
  await page.route("**/api/tune", () => {});
  await open(page, RAVINE);
  await finished(page);
  await page.getByRole("button", { name: "Fair race" }).click();
  await expect(page.locator("#fair-report")).toContainText("Tuning…");
  await page.locator("#map").press("ArrowUp");
  await expect(page.locator("#toast")).toContainText("tuning stopped");
  await expect(page.locator("#fair-report p")).toHaveText("");
});

for (const [map, legend] of [
  ["parameters", "#map-legend"],
  ["basins", "#basins ul"],
]) {
  test(`a question to the class hides the map of ${map}`, async ({ page }) => {
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await open(page, `${RAVINE}&map=${map}`);
    await press("Fair race");
    await expect(page.locator("#fair-report table")).toBeVisible();
    await expect(page.locator(legend)).not.toBeEmpty();
    await press("Present");
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.keyboard.press("Escape");
    await press("Predict");
    await press("Ask");
    await expect(page.locator(legend)).toBeEmpty();
    await expect(page.locator("#fair-report tbody")).toBeEmpty();
    await expect(page.locator("#map-reading")).not.toContainText("η");
    await press("Reveal");
    await expect(page.locator(legend)).not.toBeEmpty();
  });
}

test("the map's read-out reports the run, not its cell", async ({ page }) => {
  // The limit is (2 + 2γ)/4 = 0.75, which is inside this run's cell.
  await open(page, "/?surface=ravine&run=momentum,lr:0.74,gamma:0.5&tab=tune");
  await expect(page.locator("#map-reading")).toHaveText(/^η 0.74 · γ 0.5 · reaches a minimum/);
  const map = await page.locator("#map").boundingBox();
  await page.mouse.move(map.x + map.width - 20, map.y + map.height / 2);
  await expect(page.locator("#map-reading")).toHaveText(/diverges at step/);
});

test("a fair race can be undone", async ({ page }) => {
  await open(page, "/?surface=ravine&run=momentum,lr:0.01,gamma:0.9&tab=tune");
  await page.locator("#fair").click();
  await expect(page.locator("#fair-report tbody")).toContainText("γ 0.9 →");
  await page.locator("#fair-undo").click();
  await expect.poll(() => linkOf(page).get("run")).toBe("momentum,lr:0.01,gamma:0.9");
});
