import { once } from "node:events";
import { createServer } from "node:http";
import { test as base, expect, expectAccessible, open, phone } from "./support.js";

/** Gives a course page on another site: 127.0.0.1, where Downhill is on localhost. */
const test = base.extend({
  course: async ({ server: _ }, use) => {
    let html = "";
    const host = createServer((_, response) => {
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      response.end(`<!doctype html><meta name="viewport" content="width=device-width">${html}<p style="height:400vh">`);
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    await use(async (page, snippet) => {
      html = snippet;
      await page.goto(`http://127.0.0.1:${host.address().port}/`);
      return page.frameLocator("iframe");
    });
    host.closeAllConnections();
    host.close();
  },
});

const RACE = "surface=bowl&start=4,-2&steps=1&run=momentum,lr:0.25";

const frameOf = (address) => `<iframe src="${address}" width="800" height="500" style="max-width:100%"></iframe>`;

test("the snippet shows the scene on another site, with the chosen controls and no cookie", async ({
  page,
  visitor,
  course,
}) => {
  const title = `"></iframe><b>&amp;`;
  await open(
    page,
    `/?surface=line&start=0,0&steps=1&run=gd,lr:0.125&data=1,2%0A2,4%0A-2,0&title=${encodeURIComponent(title)}`,
  );
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("radio", { name: "Embed" }).check();
  await page.getByRole("checkbox", { name: "Sliders" }).uncheck();
  await expect(page.locator("#share-embed")).toHaveValue(/controls=runs,playback#data=/);
  await expectAccessible(page);
  const reader = await visitor({ reducedMotion: "reduce" });
  const frame = await course(reader, await page.locator("#share-embed").inputValue());
  await expect(reader.locator("iframe")).toHaveAttribute("title", title);
  await expect(frame.locator("#title")).toHaveText(title);
  // One step from the origin is ⅛ of (20/3, 4).
  await expect(frame.locator("#results td:nth-child(3)")).toHaveText("0.8333, 0.5");
  for (const shown of [".runs", ".playback"]) await expect(frame.locator(shown)).toBeVisible();
  for (const hidden of [".bar", ".sliders", ".tabs"]) await expect(frame.locator(hidden)).toBeHidden();
  await expect(frame.locator("#open-full")).toHaveAttribute("href", /^\/\?(?!.*controls).*#data=/);
  expect(await reader.context().cookies()).toEqual([]);
});

test("an embed is live, and leaves the host's history alone", async ({ page, course, baseURL }) => {
  const frame = await course(page, frameOf(`${baseURL}/embed?${RACE}&open=1`));
  const entries = await page.evaluate(() => history.length);
  await frame.locator("#run0-lr").fill("0.375");
  await page.keyboard.press("Enter");
  await expect(frame.locator(".run .loss")).toHaveText("1.25");
  await expect.poll(() => frame.locator("body").evaluate(() => location.href)).toMatch(/\/embed\?.*lr:0.375/);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("the wheel scrolls the host, and zooms only with Ctrl", async ({ page, course, baseURL }) => {
  const frame = await course(page, frameOf(`${baseURL}/embed?${RACE}&box=-5,5,-5,5&controls=none`));
  const box = () => frame.locator("#open-full").evaluate((link) => new URL(link.href).searchParams.get("box"));
  await expect.poll(box).toBe("-5,5,-5,5");
  await frame.locator("#flat").hover();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);
  expect(await box()).toBe("-5,5,-5,5");
  await page.keyboard.down("Control");
  await expect(async () => {
    await frame.locator("#flat").hover();
    await page.mouse.wheel(0, 100);
    expect(await box()).not.toBe("-5,5,-5,5");
  }).toPass();
});

test("a finger on the plot scrolls the host, and moves nothing", async ({ visitor, course, baseURL }) => {
  const page = await visitor(phone);
  const frame = await course(page, frameOf(`${baseURL}/embed?${RACE}&box=-5,5,-5,5&controls=none`));
  await expect(frame.locator("#open-full")).toHaveAttribute("href", /v=1/);
  const before = await frame.locator("#open-full").getAttribute("href");
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 400 }] });
  for (let y = 380; y >= 200; y -= 20) {
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y }] });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  await expect(frame.locator("#open-full")).toHaveAttribute("href", before);
});

test("code can be copied from a frame, which is refused the clipboard API", async ({ page, course, baseURL }) => {
  const frame = await course(page, `${frameOf(`${baseURL}/embed?${RACE}&open=1`)}<textarea></textarea>`);
  await frame.getByRole("button", { name: "Code" }).click();
  await frame.getByRole("button", { name: "Copy" }).click();
  await expect(frame.locator("#code [role=status]")).toHaveText("Copied");
  await page.locator("textarea").press("ControlOrMeta+v");
  await expect(page.locator("textarea")).toHaveValue(/import numpy/);
});

test("the plot keeps a good share of a small frame", async ({ page }) => {
  for (const controls of ["none", "dials", "dials,runs,playback", "bar,dials,runs,playback,tabs"]) {
    await open(page, `/embed?controls=${controls}&title=Six+racers&caption=One+of+them+overshoots.`);
    for (const [width, height] of [
      [360, 500],
      [640, 400],
      [800, 500],
    ]) {
      await page.setViewportSize({ width, height });
      const plot = await page.locator("#plot").boundingBox();
      expect((plot.width * plot.height) / (width * height), `${controls} at ${width}`).toBeGreaterThan(1 / 3);
      expect(await page.evaluate(() => document.body.scrollWidth)).toBe(width);
    }
  }
  await expectAccessible(page);
});

test("an embed is live in a sandbox that allows only scripts", async ({ page, course, baseURL }) => {
  const snippet = frameOf(`${baseURL}/embed?${RACE}&open=1&tab=step&step=1&controls=runs,tabs`);
  const frame = await course(page, snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'));
  await frame.locator("#run0-lr").fill("0.375");
  await frame.locator("#run0-lr").blur();
  await expect(frame.locator(".run .loss")).toHaveText("1.25");
  await expect(frame.locator("#step-next")).toContainText("1.25");
});

test("a path is checked in a sandbox that allows only scripts", async ({ page, course, baseURL }) => {
  const snippet = frameOf(`${baseURL}/embed?surface=bowl&start=4,-2&run=gd,lr:0.25&open=1`);
  const frame = await course(page, snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'));
  for (const name of ["Code", "Check mine"]) await frame.getByRole("button", { name, exact: true }).click();
  await frame.getByLabel("Your path").fill("2, -1\n1, -0.5\n0.5, -0.25");
  await frame.getByRole("button", { name: "Check", exact: true }).click();
  await expect(frame.locator("#verdict")).toHaveClass("matches");
});

test("a hand-in can be copied from a sandbox that forbids downloads", async ({ page, course, baseURL }) => {
  await open(page, "/lessons/05-momentum");
  const slide = await page.locator("#slides > *").count();
  const snippet = frameOf(`${baseURL}/embed?lesson=05-momentum&slide=${slide}`);
  const frame = await course(page, snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'));
  await frame.getByRole("button", { name: "Hand in", exact: true }).click();
  await frame.locator("#hand-in input").fill("s7");
  await frame.getByRole("button", { name: "Save my hand-in" }).click();
  const text = frame.getByRole("textbox", { name: /copy the text below/ });
  expect(JSON.parse(await text.inputValue())).toMatchObject({ downhill: 1, student: "s7" });
});

test("an embed made on a lesson's page has the scene, and not the lesson", async ({ page }) => {
  await open(page, "/lessons/05-momentum?slide=2");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.locator("#share-link")).toHaveValue(/lesson=/);
  await expect(page.locator("#share-embed")).toHaveValue(/^(?!.*(lesson|slide)=).*surface=ravine/);
});
