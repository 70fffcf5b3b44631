import { expect, linkOf, open, phone, test } from "./support.js";

const SLIDER = "#all-gamma-slider";

async function along(page) {
  const { x, y, width, height } = await page.locator(SLIDER).boundingBox();
  return (share) => [Math.round(x + share * width), Math.round(y + height / 2)];
}

/** Collects the link of each scene that the page asks for. */
function requestsOf(page) {
  const links = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => links.push(JSON.parse(payload).link)));
  return links;
}

test("the mouse puts a slider where the browser itself would", async ({ page }) => {
  await open(page);
  const at = await along(page);
  await page.evaluate(() => {
    addEventListener("pointerdown", (event) => window.leftToBrowser && event.stopPropagation(), true);
    addEventListener("input", ({ target }) => window.positions.push(target.valueAsNumber), true);
  });
  for (const share of [0.02, 0.2, 0.55, 0.85, 0.98]) {
    const positions = [];
    for (const leftToBrowser of [false, true]) {
      await page.evaluate((state) => Object.assign(window, state), { leftToBrowser: false, positions: [] });
      await page.mouse.click(...at(0.4));
      await page.evaluate((state) => Object.assign(window, state), { leftToBrowser, positions: [] });
      await page.mouse.click(...at(share));
      positions.push(await page.evaluate(() => window.positions[0]));
    }
    expect(positions[0]).toBeCloseTo(positions[1], 2);
  }
});

for (const early of [true, false]) {
  test(`a drag follows the mouse off the slider, and ends on release ${early ? "with" : "without"} early moves`, async ({
    page,
  }) => {
    // As in Safari, and on any page that is not served securely.
    if (!early) await page.addInitScript(() => addEventListener("pointerrawupdate", (e) => e.stopPropagation(), true));
    await open(page);
    const at = await along(page);
    await page.locator("#all-beta1").fill("0.5");
    await page.mouse.move(...at(0.5));
    await page.mouse.down();
    await page.mouse.move(100, 300, { steps: 5 });
    await expect(page.locator("#all-gamma")).toHaveValue("0");
    await page.mouse.up();
    await page.mouse.move(...at(0.7), { steps: 5 });
    await expect.poll(() => linkOf(page).getAll("run")).toContain("momentum,lr:0.009,gamma:0");
    expect(linkOf(page).getAll("run").at(-1)).toContain("beta1:0.5");
    await expect(page.locator(SLIDER)).toBeFocused();
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#all-gamma")).not.toHaveValue("0");
  });
}

test("a mouse that reports every millisecond stays within the server's limit, and its last place counts", async ({
  page,
}) => {
  const requests = requestsOf(page);
  await open(page);
  const at = await along(page);
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const report = (type, share, millisecond) => {
    const [x, y] = at(share);
    const press = { button: "left", buttons: Number(type !== "mouseReleased"), clickCount: 1 };
    return devtools.send("Input.dispatchMouseEvent", { type, x, y, ...press, timestamp: start + millisecond / 1000 });
  };
  await page.evaluate(() => addEventListener("pointermove", (event) => window.held && event.stopPropagation(), true));
  await report("mousePressed", 0.9, 0);
  await page.evaluate(() => Object.assign(window, { held: true })); // No frame comes during the burst.
  const before = requests.length;
  for (let i = 1; i <= 50; i++) await report("mouseMoved", 0.9 - i / 100, i);
  await page.evaluate(() => Object.assign(window, { held: false }));
  await report("mouseMoved", 0, 51);
  await expect(page.locator("#all-gamma")).toHaveValue("0");
  await expect.poll(() => requests.at(-1)).toContain("gamma:0&");
  expect(requests.length - before).toBeGreaterThan(1); // A page that falls behind stops hearing early moves.
  expect(requests.length - before).toBeLessThan(51 / 2); // The server takes 500 a second.
});

test("a slow phone draws a drag lightly, catches up when the finger rests, and ends where it lifts", async ({
  visitor,
}) => {
  const page = await visitor(phone);
  await open(page, "/?step=500");
  const at = await along(page);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, share) => {
    const [x, y] = at(share ?? 0);
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints: share === undefined ? [] : [{ x, y }] });
  };
  const sharpness = () => page.locator("#paths").evaluate((canvas) => Math.round(canvas.width / canvas.clientWidth));
  const momentum = page.locator("#run0-head .verdict");
  await page.evaluate(() => {
    (function stall() {
      for (const end = performance.now() + 40; performance.now() < end;);
      requestAnimationFrame(stall);
    })();
  });
  const verdict = await momentum.textContent();
  await touch("touchStart", 0.9);
  for (let share = 0.85; share > 0.4; share -= 0.03) await touch("touchMove", share);
  await touch("touchMove", 0);
  await expect.poll(sharpness).toBe(1);
  await expect(page.locator("#all-gamma")).toHaveValue("0");
  await expect(momentum).not.toHaveText(verdict);
  await Promise.all([touch("touchMove", 0.3), touch("touchMove", 1.1), touch("touchEnd")]);
  await expect(page.locator(SLIDER)).toHaveValue("1");
  await expect.poll(() => linkOf(page).get("run")).toMatch(/^momentum.*gamma:0\.99/);
  await expect.poll(sharpness).toBe(3);
});

test("two quick changes are two entries in history", async ({ page }) => {
  await open(page);
  await page.evaluate(async () => {
    const [box, verdict] = ["#all-gamma", "#run0-head .verdict"].map((selector) => document.querySelector(selector));
    for (const value of ["0.1", "0.8"]) {
      const answered = new Promise((done) => new MutationObserver(done).observe(verdict, { childList: true }));
      box.value = value;
      box.dispatchEvent(new Event("change", { bubbles: true }));
      await answered;
    }
  });
  await expect.poll(() => linkOf(page).get("run")).toContain("gamma:0.8");
  await page.goBack();
  await expect(page.locator("#all-gamma")).toHaveValue("0.1");
  await page.goBack();
  await expect(page.locator("#all-gamma")).toHaveValue("0.9");
});
