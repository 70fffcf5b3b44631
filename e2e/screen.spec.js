// The page says what is on it.
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

test("the formula and the columns are named, and the invitation goes after a drag", async ({ page }) => {
  await open(page, "/?surface=ravine&step=3&title=With $\\eta^2$, for $5 or $6");
  await expect(page.locator("#surface-text")).toHaveText("J = 0.1x² + 2y²");
  await expect(page.locator("#loss-heading")).toHaveText("loss at step 3");
  await expect(page.locator("#title math")).toHaveCount(1);
  await expect(page.locator("#title")).toContainText("for $5 or $6");
  await expect(page.locator("#invitation")).toBeVisible();
  await page.locator("#all-gamma-slider").click();
  await expect(page.locator("#invitation")).toBeHidden();
  await page.reload();
  await expect(page.locator("#surface-text")).not.toBeEmpty();
  await expect(page.locator("#invitation")).toBeHidden();
});

test("the pointer reads x, y, J and the gradient", async ({ page }) => {
  await open(page, "/?surface=bowl");
  await page.mouse.move(600, 200);
  await expect(async () => {
    await page.mouse.move(610, 210, { steps: 2 });
    await expect(page.locator("#readout p")).toBeVisible({ timeout: 300 });
  }).toPass();
  const numbers = (await page.locator("#readout p").textContent()).replaceAll("−", "-").match(/-?[\d.]+/g);
  const [x, y, loss, across, up] = numbers.map(Number);
  expect(loss).toBeCloseTo(x * x + y * y, 2);
  expect([across, up]).toEqual([2 * x, 2 * y].map((value) => Number(value.toPrecision(3))));
});

test("Fit the paths frames them, and leaves out a blow-up", async ({ page }) => {
  await open(page, "/?surface=bowl&start=20,10&box=-1,1,-1,1&run=gd,lr:0.25&run=gd,lr:3");
  await page.getByRole("button", { name: "Fit the paths" }).click();
  await expect.poll(() => linkOf(page).get("box")).toBe("-1.6,21.6,-1.6,11.6");
});

test("any tab can take the stage, and the link keeps that", async ({ page }) => {
  await open(page, "/?surface=ravine&tab=tune");
  await expect(page.locator(".sliders .param:visible var")).toHaveText(["η", "γ"]);
  await page.getByRole("button", { name: "Swap this tab and the plot" }).click();
  await expect.poll(() => linkOf(page).get("stage")).toBe("tab");
  await page.reload();
  await expect.poll(async () => (await page.locator("#map").boundingBox())?.width).toBeGreaterThan(600);
  await expect(page.locator(".side #paths")).toBeInViewport();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Step" }).check();
  await expect(page.locator(".stage #step-next")).toBeInViewport();
  await page.getByRole("button", { name: "Show the plot here" }).click();
  await expect(page.locator(".stage #paths")).toBeVisible();
});

test("the map holds still when the run under the pointer blows up", async ({ page }) => {
  await open(page, "/?surface=ravine&run=momentum,lr:0.1&tab=tune");
  await expect(page.locator("#map-reading")).toContainText("minimum");
  const map = await page.locator("#map").boundingBox();
  await page.mouse.click(map.x + map.width - 10, map.y + map.height / 2);
  await expect(page.locator(".why")).toContainText("η is above");
  expect(await page.locator("#map").boundingBox()).toEqual(map);
});

test("an open run shows Duplicate and Code at 720p, and unfolds what it has set", async ({ page }) => {
  await open(page, "/?open=6");
  for (const name of ["Duplicate", "Code"])
    await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#run5-eps")).toBeHidden();
  await open(page, "/?surface=line&run=gd,batch:1,noise:0.1&open=1");
  await expect(page.locator("#run0-noise")).toBeVisible();
  await expect(page.locator(".run .label")).toHaveText("SGD");
});

test("on a phone, a link or a lesson's page opens on the tab that it is about", async ({ visitor, server }) => {
  const page = await visitor({ ...phone, viewport: { width: 360, height: 640 } });
  await open(page, `${server.url}/?surface=ravine&tab=tune`);
  await expect(page.locator("#map")).toBeInViewport({ ratio: 0.7 });
  await open(page, `${server.url}/lessons/01-gradient-descent?slide=5`);
  await expect(page.locator("#chart")).toBeInViewport({ ratio: 0.9 });
  await expect(page.locator("#slides h3:visible")).toBeInViewport();
});

test("each lesson's card has a picture", async ({ page }) => {
  await page.goto("/lessons");
  await expect
    .poll(() =>
      page
        .locator(".shelf img")
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(560);
});
