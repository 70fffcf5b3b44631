// The user's own choices change only when the user changes them.
import { expect, linkOf, open, phone, test } from "./support.js";

const runs = (page) => () => linkOf(page).getAll("run");
const key = (page, name) => () => linkOf(page).get(name);

async function enter(page, selector, value) {
  await page.locator(selector).fill(value);
  await page.keyboard.press("Enter");
}

test("typing in a formula keeps the start and the rates, and Escape brings it back", async ({ page }) => {
  await open(page, "/?f=x^2+y^2&start=1.5,0.25&run=gd,lr:0.123&run=adam");
  await expect.poll(key(page, "tuned")).toMatch(/^lr:/);
  const [, adam] = runs(page)();
  await page.locator("#formula-text").press("End");
  await page.keyboard.type("+(x-90)^2");
  await expect.poll(key(page, "f")).toBe("x^2+y^2+(x-90)^2");
  expect([key(page, "start")(), runs(page)()[0]]).toEqual(["1.5,0.25", "gd,lr:0.123"]);
  expect(runs(page)()[1], "the tuner's own choice is made again").not.toBe(adam);
  await page.keyboard.press("Escape");
  await expect.poll(key(page, "f")).toBe("x^2+y^2");
  expect(runs(page)()[1]).toBe(adam);

  await page.locator("#surface").selectOption("bowl");
  await expect.poll(key(page, "surface")).toBe("bowl");
  await page.locator("#surface").selectOption("");
  await expect(page.locator("#formula-text")).toHaveValue("x^2+y^2");
});

test("another surface retunes what the tuner chose, and nothing else", async ({ page, request }) => {
  const booth = (await (await request.get("/api/run?surface=booth&points=0")).json()).runs.map(({ run }) => run);
  await open(page, "/?open=6");
  await enter(page, "#run5-lr", "0.321");
  await page.getByRole("button", { name: "Run longer" }).click();
  await expect.poll(key(page, "tol")).toBe("0");
  await page.reload();
  await page.locator("#surface").selectOption("booth");
  await expect.poll(key(page, "surface")).toBe("booth");
  expect(runs(page)().slice(0, 5)).toEqual(booth.slice(0, 5));
  expect(runs(page)()[5]).toContain("lr:0.321,");
  expect(key(page, "tol")()).toBe("1e-6");
});

test("the batch runs share one rate after Standardize, and an edited table keeps its columns", async ({ page }) => {
  const table = Array.from({ length: 80 }, (_, i) => `${i % 7},${(i * i) % 11},${i % 5}`).join("\n");
  await open(page, "/?surface=line&tab=data");
  await page.getByLabel("Standardize").check();
  await expect.poll(key(page, "standardize")).toBe("1");
  expect(new Set(runs(page)().map((run) => /lr:[^,]+/.exec(run)[0])).size).toBe(1);
  expect(runs(page)()).toHaveLength(3);
  await open(page, `/?surface=line&tab=data&columns=2,1&data=${encodeURIComponent(`a,b,c\n${table}`)}`);
  await page.locator("#table-text").fill(`a,b,c\n${table}\n1,2,3`);
  await page.getByRole("button", { name: "Use this table" }).click();
  await expect(page.locator("#fit-note")).toContainText("Rows: 81.");
  await expect(page.locator("#columns option:checked")).toHaveText(["b", "a"]);
});

test("offline edits reach the right runs, and a refused one takes no other with it", async ({ page, server }) => {
  await open(page, "/?open=1");
  await server.stop("SIGKILL");
  await page.getByRole("button", { name: "Remove" }).click();
  await enter(page, "#all-beta1", "0.5");
  await enter(page, "#all-gamma", "1.5");
  await enter(page, "#all-rho", "0.7");
  await expect(page.locator("body")).toHaveClass(/stale/);
  await server.start();
  await expect(page.locator(".run")).toHaveCount(5);
  await expect
    .poll(() => runs(page)().join(" "))
    .toMatch(/^nesterov\S+gamma:0.9 adagrad\S+ rmsprop\S+rho:0.7,\S+ adadelta\S+rho:0.7,\S+ adam\S+beta1:0.5,/);
  await expect(page.locator("#toast")).toHaveText("γ cannot be 1.5: it must be from 0 to 1.");
});

test("numbers are marked as old while the server is silent", async ({ page }) => {
  const held = [];
  let release;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (message.includes("gamma:0.5") ? held.push(message) : server.send(message)));
    release = () => server.send(held.at(-1));
  });
  await page.goto("/");
  await enter(page, "#all-gamma", "0.5");
  await expect(page.locator("#waiting")).toBeVisible();
  await expect(page.locator(".run .loss").first()).toHaveCSS("opacity", "0.3");
  release();
  await expect(page.locator("#waiting")).toBeHidden();
});

test("a tab whose code failed to load comes back", async ({ page }) => {
  await open(page);
  await page.route(/dist\/tab-/, (route) => route.abort(), { times: 1 });
  await page.getByRole("radio", { name: "Tune" }).check();
  await expect(page.locator("#toast")).toContainText("did not load");
  await expect(page.locator("#map-reading")).toContainText("η 0.009");
});

test("a finger that scrolls from a slider leaves it alone, and one that slides or taps moves it", async ({
  visitor,
  server,
}) => {
  const page = await visitor(phone);
  await open(page, server.url);
  const devtools = await page.context().newCDPSession(page);
  const swipe = async (across, down) => {
    const { x, y, height } = await page.locator("#all-beta2-slider").boundingBox();
    const at = (share) => [{ x: x + 15 + across * share, y: y + height / 2 + down * share }];
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let i = 1; i <= 8 && (across || down); i++)
      await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(i / 8) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe(40, 2);
  await expect.poll(() => runs(page)()[5]).toMatch(/beta2:0\.9[0-8]/);
  await swipe(0, 0);
  await expect.poll(() => runs(page)()[5]).toMatch(/beta2:0\.[0-6]/);
  await enter(page, "#all-beta2", "0.999");
  await swipe(3, -90);
  await expect.poll(() => page.locator(".side").evaluate((side) => side.scrollTop)).toBeGreaterThan(30);
  await expect(page.locator("#all-beta2")).toHaveValue("0.999");
});

test("Undo and Redo go by gesture, by key and from the menu", async ({ page }) => {
  await open(page, "/?surface=bowl&run=momentum,lr:0.1");
  const track = await page.locator("#all-gamma-slider").boundingBox();
  await page.mouse.move(track.x + 50, track.y + 10);
  await page.mouse.down();
  await page.mouse.move(track.x - 20, track.y + 10, { steps: 6 });
  await page.mouse.up();
  await expect.poll(runs(page)).toEqual(["momentum,lr:0.1,gamma:0"]);
  await page.locator("#surface").selectOption("booth");
  await expect.poll(key(page, "surface")).toBe("booth");
  await page.keyboard.press("Control+z");
  await expect.poll(() => [key(page, "surface")(), ...runs(page)()]).toEqual(["bowl", "momentum,lr:0.1,gamma:0"]);
  await page.keyboard.press("Control+z");
  await expect(page.locator("#all-gamma")).toHaveValue("0.9");
  await page.getByRole("button", { name: "More" }).click();
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await page.getByRole("button", { name: "Redo" }).click();
  await expect(page.locator("#all-gamma")).toHaveValue("0");
});

test("after a click Space plays, and after Tab it presses", async ({ page }) => {
  await open(page, "/?step=3&speed=0.01");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(key(page, "box")).not.toBe("-0.5,3.9,-1.4,1.5");
  const box = key(page, "box")();
  await page.keyboard.press("Space");
  await expect(page.locator("#play")).toHaveAccessibleName("Pause");
  expect(key(page, "box")()).toBe(box);
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "Zoom out" }).press("Space");
  await expect.poll(key(page, "box")).not.toBe(box);
  await page.keyboard.press("R");
  await expect.poll(key(page, "start")).not.toBe("0.7,1.1");
});

test("a clicker pages after a slider was dragged, and back into the lesson before", async ({ page }) => {
  await open(page, "/lessons/02-learning-rate?slide=2");
  await page.locator("#all-lr-slider").click();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#slide-number")).toHaveText("1");
  await page.keyboard.press("PageUp");
  await expect(page.locator("#lesson-title")).toHaveText("Gradient descent");
  await expect(page.locator("#slide-number")).toHaveText("7");
});

test("the shared sliders: a real η in proportion, no hidden run, no lasting stretch, no lost digits", async ({
  page,
}) => {
  await open(page, "/?run=momentum,lr:0.01,gamma:1&run=nesterov,lr:0.02,gamma:0.3,hide:1&run=adam,lr:0.5");
  await expect(page.locator("#all-lr")).toHaveValue("0.01");
  await enter(page, "#all-lr", "0.002");
  await expect(page.locator(".run .rate")).toHaveText(["0.002", "0.02", "0.1"]);
  await enter(page, "#all-gamma", "0.9");
  await expect.poll(() => runs(page)()[1]).toContain("gamma:0.3");
  // 0.9 is ln 0.1 / ln 0.005 of the way along the usual scale.
  expect(Number(await page.locator("#all-gamma-slider").inputValue())).toBeCloseTo(0.4346, 3);
  await enter(page, "#all-gamma", "1/3");
  await page.locator("#all-gamma").blur();
  await expect(page.locator("#all-gamma")).toHaveValue("≈0.333");
  await page.locator("#all-gamma").focus();
  await expect(page.locator("#all-gamma")).toHaveValue("0.3333333333333333");
});

test("End and then more steps leaves the playhead where the address says", async ({ page }) => {
  await open(page, "/?steps=20&run=gd,lr:0.001");
  await page.keyboard.press("End");
  await page.locator('[data-action="settings"]').click();
  await enter(page, "#scene-steps", "50");
  await expect(page.locator("#step-count")).toHaveText("step 20 / 50");
  await expect.poll(key(page, "step")).toBe("20");
});

test("an answer that arrives while a box is selected keeps the selection", async ({ page }) => {
  let held;
  await page.routeWebSocket(/socket/, (socket) => {
    socket
      .connectToServer()
      .onMessage((message) => (held ? held.push(() => socket.send(message)) : socket.send(message)));
  });
  async function answerAfter(edit, meanwhile) {
    held = [];
    await edit();
    await expect.poll(() => held.length).toBeGreaterThan(0);
    await meanwhile();
    for (const deliver of held.splice(0)) deliver();
    held = undefined;
  }
  await page.goto("/?surface=bowl&steps=20&run=gd,lr:0.001");
  await page.locator('[data-action="settings"]').click();
  const steps = page.locator("#scene-steps");

  // The ravine has sliders of its own, so the answer brings new HTML around the box.
  await answerAfter(
    () => page.locator("#surface").selectOption("ravine"),
    () => steps.selectText(),
  );
  await expect(page.locator("#scene-condition")).toBeVisible();
  await page.keyboard.type("50\n");
  await expect.poll(key(page, "steps")).toBe("50");

  // The answer spells the selected value differently.
  await answerAfter(
    () => enter(page, "#scene-steps", "1e2"),
    () => steps.selectText(),
  );
  await expect(steps).toHaveValue("100");
  await page.keyboard.type("70\n");
  await expect.poll(key(page, "steps")).toBe("70");
});
