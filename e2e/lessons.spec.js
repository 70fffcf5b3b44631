import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { Server } from "./server.js";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

const heading = (page) => page.locator("#slides h3:visible");
const labels = (page) => page.locator(".run .label");
const expectKey = (page, key, value) => expect.poll(() => linkOf(page).get(key)).toBe(value);

async function openLesson(page, address) {
  await open(page, address);
  await expect(page.locator("#slides math").first()).toBeAttached();
}

test("a clicker goes from the index through a lesson to the next, with no page load on the way", async ({ page }) => {
  test.slow();
  await page.goto("/lessons");
  await expect(page.locator(".shelf").nth(1).locator("a")).toHaveCount(8);
  await expectAccessible(page);
  await page.getByRole("link", { name: /Nesterov looks ahead/ }).click();
  await expect(page.locator("#slides math").first()).toBeAttached();
  await expect(labels(page)).toHaveText(["Momentum", "Nesterov"]);
  await expectAccessible(page);
  await page.evaluate(() => {
    window.sameDocument = true;
  });

  await page.keyboard.press("ArrowRight");
  await expect(heading(page)).toHaveText("The look-ahead point");
  await expect(labels(page)).toHaveText(["Nesterov"]);
  await expect(page.locator("#step-count")).toContainText("step 2 /");
  await page.keyboard.press("PageUp");
  await expect(heading(page)).toHaveText("Brake earlier");

  await page.locator("#all-gamma-slider").focus();
  for (let i = 0; i < 4; i++) await page.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("Question");
  await expect(page.locator("#all-gamma")).toHaveValue("0.9");
  await expect(page.getByText("Lower it.")).toBeHidden();
  await page.keyboard.press("PageDown");
  await expect(page.getByText("Lower it.")).toBeVisible();
  await expect(page.locator("#all-gamma")).toHaveValue("0.5");
  await expectAccessible(page);
  expect(await page.evaluate(() => window.sameDocument)).toBe(true);

  await page.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("Practice");
  await page.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("A rare feature");
});

test("reload, Back and the language switch keep the place, and closing keeps the scene", async ({ page }) => {
  await openLesson(page, "/lessons/05-momentum");
  await expectKey(page, "lesson", "05-momentum");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await expectKey(page, "slide", "2");
  await page.getByRole("link", { name: "Raise γ to 0.9" }).click();
  await expect(page).toHaveURL(/gamma:0\.9/);
  await page.reload();
  await expect(heading(page)).toHaveText("Keep some speed");
  await expect(page.locator("#all-gamma")).toHaveValue("0.9");
  await page.goBack();
  await expect(page.locator("#all-gamma")).toHaveValue("0.5");
  await page.goBack();
  await expect(heading(page)).toHaveText("The ravine");
  await page.goForward();
  await expect(heading(page)).toHaveText("Keep some speed");

  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("button", { name: "中文" }).click();
  await expect(heading(page)).toHaveText("保留一部分速度");
  await expect(page.locator("#slides math").first()).toBeAttached();
  await page.locator("#all-gamma").fill("0.2");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/gamma:0\.2/);
  await page.getByRole("button", { name: "恢复本页的场景" }).click();
  await expect(page).toHaveURL(/gamma:0\.5.*lang=zh/);

  await page.getByRole("button", { name: "关闭课程" }).click();
  await expect(page.locator("#lesson")).toHaveCount(0);
  await expect(labels(page)).toHaveText(["梯度下降", "动量法"]);
  expect(linkOf(page).has("slide")).toBe(false);
});

for (const language of ["en", "zh"]) {
  test(`every formula in ${language} is typeset`, async ({ page }) => {
    test.slow();
    await page.goto(`/lessons?lang=${language}`);
    const addresses = await page.locator(".shelf a").evaluateAll((links) => links.map((link) => link.href));
    expect(addresses).toHaveLength(readdirSync("internal/classroom/lesson/builtin").length / 2);
    for (const address of addresses) {
      await openLesson(page, address);
      await expect(page.locator(".tex:not(:has(math)), .tex:has(merror)"), address).toHaveText([]);
    }
  });
}

test("on a phone the plot stays in view above the text, and above the sliders", async ({ visitor, server }) => {
  const page = await visitor({ ...phone, reducedMotion: "reduce" });
  await openLesson(page, `${server.url}/lessons/05-momentum?slide=4`);
  await page.getByText("plain descent’s grows like").scrollIntoViewIfNeeded();
  // This page is about its map, which has the stage until the reader asks for the plot.
  await expect(page.locator("#map")).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "Show the plot here" }).tap();
  await expect(page.locator("#plot")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#all-gamma-slider")).toBeHidden();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Chart, dials" }).tap();
  await page.locator("#all-gamma-slider").tap();
  await expect(page.locator("#all-gamma")).not.toHaveValue("0.403");
  await expect(page.locator("#plot")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await page.getByRole("button", { name: "Next", exact: true }).tap();
  await expect(heading(page)).toHaveText("Through a shallow well");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("on a phone the controls open at the map that the page is about", async ({ visitor, server }) => {
  const page = await visitor(phone);
  await openLesson(page, `${server.url}/lessons/06-nesterov?slide=4`);
  const map = page.locator('[data-tab="tune"] canvas').first();
  await expect.poll(() => map.evaluate((canvas) => canvas.clientHeight)).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Chart, dials" }).tap();
  await expect(map).toBeInViewport({ ratio: 0.8 });
});

test("a clicker scrolls a page that is too long before it turns it", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 460 });
  await openLesson(page, "/lessons/05-momentum?slide=4");
  await page.keyboard.press("PageDown");
  await expect(page.getByText("plain descent’s grows like")).toBeInViewport();
  await expect(heading(page)).toHaveText("The best settings");
});

test("an embedded lesson keeps its frame's panels", async ({ page }) => {
  await openLesson(page, "/embed?lesson=06-nesterov&slide=4&controls=playback");
  await page.keyboard.press("PageDown");
  await expectKey(page, "slide", "5");
  await expect(page.locator(".side")).toBeHidden();
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(heading(page)).toHaveText("A rare feature");
  await expect(page).toHaveURL(/\/embed\?.*controls=playback/);
});

test("a lesson opens on a table that is too long for a redirect", async ({ page }, { outputDir }) => {
  const rows = Array.from({ length: 500 }, (_, i) => `${Math.sin(i).toFixed(6)},${Math.cos(i * i).toFixed(6)}`);
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/long.md`, `# Long\n## Rows\n/?surface=line&run=gd&data=x,y%0A${rows.join("%0A")}\n`);
  const school = await new Server("-lessons", outputDir).start();
  try {
    const redirects = [];
    page.on("response", (response) => redirects.push(response.headers().location ?? ""));
    await open(page, `${school.url}/lessons/long`);
    expect(redirects.filter(Boolean)).toEqual(["/?lesson=long"]);
    await expect(page).toHaveURL(/table=.*#data=/);
    await page.reload();
    await expect(heading(page)).toHaveText("Rows");
    await expect(labels(page)).toHaveText(["Descent"]);
    await expect(page.locator("#toast")).toBeHidden();
  } finally {
    await school.stop();
  }
});

test("a teacher pastes a link with their own table into a lesson", async ({ page }, { outputDir }) => {
  await open(page, "/?surface=line&run=gd,lr:0.05&data=x,y%0A1,2%0A2,4%0A3,7");
  await expect(page).toHaveURL(/#data=/);
  const table = linkOf(page).get("table");
  mkdirSync(outputDir, { recursive: true });
  const text = `\ufeff# 我的课\r\n## 碗\r\n/?surface=bowl\r\n## 数据\r\n${page.url()}\r\n售价 $5，<b>$x$</b>\r\n`;
  writeFileSync(`${outputDir}/第 1 周.md`, text);
  const school = await new Server("-lessons", outputDir).start();
  try {
    await page.goto(`${school.url}/lessons`);
    await page.getByRole("link", { name: "我的课" }).click();
    await expect(page.locator("#slides math")).toBeAttached();
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#slides section:visible p")).toHaveText(/^售价 \$5，<b>.+<\/b>$/);
    await expect(page).toHaveURL(new RegExp(`table=${table}.*#data=`));
    await page.reload();
    await expect(heading(page)).toHaveText("数据");
    await expect(labels(page)).toHaveText(["Descent"]);
    await expect(page.locator("#toast")).toBeHidden();
  } finally {
    await school.stop();
  }
});
