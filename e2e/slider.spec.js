import { expect, linkOf, open, test } from "./support.js";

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
  expect(requests.length - before).toBeGreaterThan(3);
  expect(requests.length - before).toBeLessThan(51 / 2); // The server takes 500 a second.
});
