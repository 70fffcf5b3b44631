import { createServer } from "node:http";
import { ask, expectNoAnswer, gamma, join, present, press, RACE, setGamma, status, stepOf } from "./class.js";
import { expect, expectAccessible, linkOf, pixels, test } from "./support.js";

test.describe.configure({ timeout: 180_000 });

test("a student joins by code, follows, goes off alone and comes back", async ({ page, visitor, server }) => {
  const { code } = await present(page);
  const student = await join(visitor, server.url);
  await student.goto(`${server.url}/join`);
  await student.getByRole("textbox").fill("acd efh");
  await press(student, "Join");
  await expect(student.getByRole("alert")).toContainText("No room has the code ACDEFH");
  await expect(student.getByRole("textbox")).toHaveValue("acd efh");
  await expectAccessible(student);
  await student.getByRole("textbox").fill(code.toLowerCase());
  await press(student, "Join");
  await expect(student.locator(".run .label")).toHaveText(["Momentum", "Adam"]);
  await expect(page.locator("#room-count")).toHaveText("1");

  // More updates than the server sends without hearing back.
  for (let step = 1; step <= 10; step++) {
    await page.locator("#scrubber").fill(String(step));
    await expect(student.locator("#step-count")).toHaveText(`step ${step} / 200`);
  }
  await setGamma(page, "0.7");
  await page.locator("#scrubber").fill("40");
  await page.locator("#screen-speed").selectOption("2");
  await page.getByRole("radio", { name: "Side by side" }).check();
  await expect(student.getByRole("radio", { name: "Side by side" })).toBeChecked();
  await expect(gamma(student)).toHaveValue("0.7");
  await expect(student.locator("#step-count")).toHaveText("step 40 / 200");
  await expect(student.locator("#screen-speed")).toHaveValue("2");
  await student.getByRole("radio", { name: "Step" }).check();
  await expect(status(student)).toHaveText("Following the presenter");

  await setGamma(student, "0.2");
  await expect(status(student)).toHaveText("You are on your own copy");
  await expect(page.locator("#room-count")).toHaveText("0");
  await expectAccessible(student);
  await setGamma(page, "0.8");
  await server.stop();
  await expect(student.locator("#connection")).toBeVisible();
  await server.start();
  await expect(student.locator("#connection")).toBeHidden();
  await expect(page.locator("#connection")).toBeHidden();
  await expect(gamma(student)).toHaveValue("0.2");
  await press(student, "Follow again");
  await expect(gamma(student)).toHaveValue("0.8");
  await expect(page.locator("#room-count")).toHaveText("1");

  await press(page, "End");
  await press(page, "End the class");
  await expect(page.locator("#room")).toBeHidden();
  await expect(status(student)).toContainText("The class has ended");
  await setGamma(student, "0.3");
  await expect.poll(() => linkOf(student).get("run")).toContain("gamma:0.3");
  await page.reload();
  await expect(gamma(page)).toHaveValue("0.8");
  await expect(page.locator("#room")).toBeHidden();
});

test("a late joiner lands in mid-play, pauses with the presenter, and sees an answer played", async ({
  page,
  visitor,
}) => {
  const { link } = await present(page, `${RACE}&step=100&speed=0.01`);
  await press(page, "Play");
  const student = await join(visitor, link, { reducedMotion: "no-preference" });
  await expect(student.locator("#play")).toHaveAccessibleName("Pause");
  await expect.poll(() => stepOf(student)).toBeGreaterThanOrEqual(100);
  await press(page, "Pause");
  await expect(student.locator("#play")).toHaveAccessibleName("Play");
  await expect.poll(async () => (await stepOf(student)) - (await stepOf(page))).toBe(0);
  expect(await stepOf(student)).toBeLessThan(200);
  await expect(status(student)).toHaveText("Following the presenter");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await ask(page);
  await press(page, "Reveal");
  for (const screen of [page, student]) {
    await expect(screen.locator("#play")).toHaveAccessibleName("Pause");
    expect(await stepOf(screen)).toBeLessThan(100);
  }
});

test("predict, then reveal, through reloads and a restart", async ({ page, visitor, server }) => {
  const { link } = await present(page);
  const [tapper, typist] = [await join(visitor, link), await join(visitor, link)];
  await setGamma(typist, "0.2");
  await expect(typist.locator("#results tr")).toHaveCount(2);
  await typist.getByRole("radio", { name: "Step" }).check();
  await expect(typist.locator("#step-numbers")).toContainText("0.123");

  await press(page, "Predict");
  await expect(typist.getByText("A question is coming.")).toBeVisible();
  const before = await pixels(tapper);
  await page.locator("#flat").click({ position: { x: 900, y: 100 } });
  await expect.poll(() => pixels(tapper)).not.toBe(before);
  await page.locator("#asked-run").selectOption({ label: "Adam" });
  await press(page, "Ask");
  for (const screen of [page, tapper, typist]) {
    await expect(screen.locator("#question")).toHaveText("Where will Adam end?");
    await expectNoAnswer(screen);
  }

  await tapper.locator("#flat").tap({ position: { x: 100, y: 100 } });
  await tapper.locator("#flat").tap({ position: { x: 200, y: 200 } });
  for (const key of ["r", " ", "+", "End", "ArrowLeft", "ArrowDown"]) await typist.keyboard.press(key);
  await expect(typist.locator("#own-guess")).toContainText("Your guess");
  await expectNoAnswer(typist);
  await page.locator("#flat").click({ position: { x: 300, y: 300 } });
  await page.keyboard.press("r");
  await expect(page.locator("#guess-count")).toHaveText("2");
  await expectAccessible(page);
  await expectAccessible(tapper);

  const guess = await tapper.locator("#own-guess").textContent();
  await server.stop("SIGKILL");
  await server.start();
  await Promise.all([page.reload(), tapper.reload()]);
  await expect(page.locator("#guess-count")).toHaveText("2");
  await expect(tapper.locator("#own-guess")).toHaveText(guess);
  for (const screen of [page, tapper, typist]) await expectNoAnswer(screen);

  await press(page, "Reveal");
  for (const screen of [page, tapper, typist]) {
    await expect(screen.locator("#step-count")).toHaveText("step 200 / 200");
    await expect(screen.locator("#guess-count")).toHaveText("2");
    await expect(gamma(screen)).toHaveValue("0.5");
  }
  await expect(page).toHaveURL(/lr:0\.0456/);
  await page.getByRole("radio", { name: "Step" }).check();
  await expect(typist.locator("#step-numbers")).toContainText("0.123");
  const withDots = await pixels(page, "#background");
  await page.evaluate(() => {
    // Keeps the plot the same size, so that only the dots can make its picture differ.
    const bar = document.querySelector("#room");
    bar.style.height = `${bar.getBoundingClientRect().height}px`;
  });
  await press(page, "Clear guesses");
  await expect(tapper.locator("#question")).toBeHidden();
  await expect.poll(() => pixels(page, "#background")).not.toBe(withDots);
});

test("Back in mid-question keeps the question, and ending the class lifts it", async ({ page, visitor }) => {
  const { link } = await present(page);
  await expect(page).toHaveURL(/box=/);
  await setGamma(page, "0.7");
  await expect(page).toHaveURL(/gamma:0\.7/);
  const student = await join(visitor, link);
  await ask(page);
  await expect(student.locator("#question")).toBeVisible();
  await page.goBack();
  await expect(page.locator("#toast")).toHaveText("Reveal or cancel the question first.");
  await expect(student.locator("#question")).toBeVisible();
  await expectNoAnswer(page);
  await expectNoAnswer(student);
  await press(page, "End");
  await press(page, "End the class");
  await expect(gamma(student)).toHaveValue("0.7");
  await expect(gamma(page)).toHaveValue("0.7");
});

test("a question borrows the flat plot, and gives the presenter's view back", async ({ page }) => {
  await present(page, `${RACE}&view=side`);
  await ask(page);
  await expect(page).not.toHaveURL(/view=side/);
  await press(page, "Reveal");
  await page.locator('[data-action="withdraw"][data-when="answer"]').click();
  await expect(page.getByRole("radio", { name: "Side by side" })).toBeChecked();
});

test("the room outlasts the presenter's page, and its key is nowhere to be seen", async ({ page, visitor, server }) => {
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  const { code, link } = await present(page);
  const student = await join(visitor, link);
  await page.reload();
  await expect(page.locator("#room [data-code]")).toHaveText(code);
  await page.goto("/healthz");
  await expect(status(student)).toHaveText("The presenter is away for now");
  await page.goto("/?surface=booth");
  await expect(student.locator("#surface")).toHaveValue("booth");
  await expect(status(student)).toHaveText("Following the presenter");
  await press(page, "More");
  await press(page, "中文");
  await expect(page.locator("#room")).toContainText(`房间码 ${code}`);
  await page.evaluate(() => void setTimeout(() => history.go(-3)));
  await expect(student.locator("#surface")).toHaveValue("ravine");
  await expect(student.locator(".run .label")).toHaveText(["Momentum", "Adam"]);

  await page.locator('#room [data-action="present"]').click();
  await expect(page.locator("#invite")).toContainText("other devices cannot open it");
  await expectAccessible(page);
  const key = await page.evaluate(() => JSON.parse(localStorage.lecture).key);
  expect(key).toMatch(/^[\w-]{32,64}$/);
  expect([...addresses, link, server.log, await page.content()].join()).not.toContain(key);
});

test("the class goes along into a lesson, and gets its scenes without its text", async ({ page, visitor }) => {
  const { code, link } = await present(page);
  const student = await join(visitor, link);
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.locator(".shelf a").first().click();
  await expect(page.locator("#room [data-code]")).toHaveText(code);
  await expect(page.locator("#lesson")).toBeVisible();
  const labels = page.locator(".run .label");
  await expect(labels.first()).not.toBeEmpty();
  await expect(student.locator(".run .label")).toHaveText(await labels.allTextContents());
  await expect(student.locator("#lesson")).toHaveCount(0);

  await press(page, "Predict");
  await press(page, "Ask");
  await expectNoAnswer(page);
  await expect(page).not.toHaveURL(/run=/);
  await page.reload();
  await expect(page.locator("#lesson")).toBeVisible();
  await press(page, "Reveal");
  await expect(student.locator(".run .label").first()).toBeVisible();
});

test("the presenter's table reaches a student, and outlasts a restart in a private copy", async ({
  page,
  visitor,
  server,
}) => {
  const table = encodeURIComponent("x,y\n0,1\n1,3\n2,5\n3,7");
  const { link } = await present(page, `/?surface=line&start=0,0&step=0&run=momentum,lr:0.01&data=${table}`);
  const student = await join(visitor, link);
  // At the origin the loss is the mean of y²: (1 + 9 + 25 + 49) / 4.
  await expect(student.locator(".run .loss")).toHaveText("21");
  await page.close();
  await server.stop();
  await server.start();
  await setGamma(student, "0.2");
  await press(student, "One step on");
  await press(student, "Scene settings");
  await student.locator("#scene-start").fill("0,1");
  await student.locator("#scene-start").press("Enter");
  await student.locator("#scrubber").fill("0");
  await expect(student.locator(".run .loss")).toHaveText("14");
});

test("a link to no class says so", async ({ page }) => {
  await page.goto(`/room/${"0".repeat(32)}`);
  await expect(status(page)).toContainText("No class is running at this link");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Type a code" }).click();
  await expect(page.getByRole("textbox")).toBeFocused();
});

test("another site can frame an embed, but not the presenter's page", async ({ server, browser }) => {
  const host = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<iframe id="page" src="${server.url}/"></iframe><iframe id="embed" src="${server.url}/embed"></iframe>`,
    );
  });
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
  // Not a watched context: the refusal is reported as a breach of the content policy.
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${host.address().port}`);
  await expect(page.frameLocator("#embed").locator("#plot")).toBeVisible();
  await expect(page.frameLocator("#page").locator("#plot")).toHaveCount(0);
  await page.close();
  host.close();
});

test("a private copy outlasts a reload, a change of language and a question", async ({ page, visitor }) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  await setGamma(student, "0.2");
  await expect(page.locator("#room-count")).toHaveText("0");
  await student.reload();
  await expect(status(student)).toHaveText("You are on your own copy");
  await expect(gamma(student)).toHaveValue("0.2");
  await press(student, "More");
  await press(student, "中文");
  await expect(status(student)).toHaveText("你正在使用自己的副本");
  await expect(gamma(student)).toHaveValue("0.2");

  await ask(page);
  await expect(student.locator("#question")).toBeVisible();
  await student.reload();
  await expect(student.locator("#question")).toBeVisible();
  await expect(student.getByRole("button", { name: "回到我的副本" })).toBeHidden();
  await press(page, "Reveal");
  await expect(gamma(student)).toHaveValue("0.5");
  await press(student, "回到我的副本");
  await expect(gamma(student)).toHaveValue("0.2");
  await press(student, "重新跟随");
  await student.reload();
  await expect(gamma(student)).toHaveValue("0.5");
});

test("students get the presenter's tab and basins, and may look at another tab", async ({ page, visitor }) => {
  const { link } = await present(page, `${RACE}&tab=tune&map=basins`);
  const student = await join(visitor, link);
  const tab = (screen, name) => screen.getByRole("radio", { name, exact: true });
  await expect(student.locator("#basins")).toBeVisible();
  await expect(student.locator("#basins")).toHaveAttribute("aria-busy", "false");
  const withBasins = await pixels(student, "#background");
  await tab(student, "Loss").check();
  await expect.poll(() => pixels(student, "#background")).not.toBe(withBasins);
  await setGamma(page, "0.7");
  await expect(gamma(student)).toHaveValue("0.7");
  await expect(tab(student, "Loss")).toBeChecked();
  await tab(page, "Step").check();
  await expect(tab(student, "Step")).toBeChecked();
  await expect(status(student)).toHaveText("Following the presenter");
});

test("a student notices within 10 s that the server hangs, and not a quiet presenter", async ({
  page,
  visitor,
  server,
}) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  let reconnections = 0;
  student.on("websocket", () => reconnections++);
  await student.waitForTimeout(10_000);
  expect(reconnections).toBe(0);
  server.process.kill("SIGSTOP");
  try {
    await expect(status(student)).toHaveText("Out of touch with the class", { timeout: 10_000 });
  } finally {
    server.process.kill("SIGCONT");
  }
  await setGamma(page, "0.7");
  await expect(gamma(student)).toHaveValue("0.7");
  await expect(status(student)).toHaveText("Following the presenter");
});
