import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const field = (page) => page.locator("#formula-text");
const read = (page) => page.locator("#formula-read");

test("loads no mathematics until some is shown", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, "/?surface=bowl");
  expect(fetched.join()).not.toMatch(/woff2|mathml/);
  await page.getByRole("button", { name: "Scene settings", exact: true }).click();
  await expect(page.locator("#settings math")).toHaveText("x2+y2");
  const faces = await page.evaluate(() => [...document.fonts].map((face) => `${face.family} ${face.status}`));
  expect(faces).toContain("Downhill Math loaded");
});

test("shows how a formula was read as it is typed, and holds the plot still", async ({ page }) => {
  await open(page);
  await page.locator("#surface").selectOption("");
  await expect(page.locator("#formula-hint")).toBeVisible();
  const before = await page.locator("#plot").boundingBox();
  await page.keyboard.type("√(1+w²)/(2+b**2)");
  await expect(read(page).locator("mfrac > *")).toHaveText(["1+x2", "2+y2"]);
  await expect(read(page).locator("msqrt")).toBeVisible();
  await expect(field(page)).toHaveValue("√(1+w²)/(2+b**2)");
  await expect.poll(() => linkOf(page).get("f")).toBe("√(1+w²)/(2+b**2)");
  expect(await page.locator("#plot").boundingBox()).toEqual(before);
  await expectAccessible(page);
});

test("points at a mistake, and keeps the text and the last good surface", async ({ page }) => {
  await open(page, "/?f=x^2%2B3y^2");
  await expect(read(page)).toHaveText("x2+3y2");
  const ground = await pixels(page, "#background");
  await field(page).fill("  π x² + ?y");
  await field(page).blur();
  await expect(page.locator("#formula-error mark")).toHaveText("?");
  await expect(page.locator("#formula-error")).toContainText("Expected a number");
  await expectAccessible(page);
  await expect(field(page)).toHaveValue("  π x² + ?y");
  await expect(read(page)).toHaveText("x2+3y2");
  expect(await pixels(page, "#background")).toBe(ground);
  await field(page).press("Escape");
  await expect(field(page)).toHaveValue("x^2+3y^2");
  await expect(page.locator("#formula-error")).toBeHidden();
});

test("takes the longest formula on a phone, and refuses a longer one", async ({ visitor, server }) => {
  const page = await visitor(phone);
  await open(page, `${server.url}/?f=x`);
  await expect(read(page)).toHaveText("x");
  const before = await page.locator("#plot").boundingBox();
  const longest = `${"x^2/70+y^2/30+sin(x*y)/9+".repeat(79)}1234567890*0+1234567890*0`;
  expect(longest).toHaveLength(2000);
  await field(page).fill(longest);
  await expect(read(page).locator("mfrac")).toHaveCount(3 * 79);
  expect(await page.locator("#plot").boundingBox()).toEqual(before);
  await field(page).fill(`${longest}1`);
  await expect(page.locator("#formula-error")).toContainText("the limit is 2000");
});

test("a pasted function keeps its lines, and one with two readings is refused", async ({ page }) => {
  await open(page, "/?f=x^2+y^2");
  await page.locator("#formula-text").fill("def f(a, b):  # a bowl\n    d = a - 1\n    return d**2 + b**2");
  await expect(page.locator("#formula-read")).toHaveText(/^\(x−1\)2\+y2$/);
  await page.locator("#formula-text").fill("exy");
  await expect(page.locator("#formula-error")).toContainText("could be e times x");
});
