import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

test.describe.configure({ timeout: 120_000 }); // Software rendering is slow on a busy machine.

/** Counts drawings of the surface and of the race, and keeps the surface's last picture, which WebGL throws away. */
function spy() {
  window.drawn = { surface: 0, race: 0 };
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...args) {
    drawElements.apply(this, args);
    window.drawn.surface++;
    window.surface = new OffscreenCanvas(this.canvas.width, this.canvas.height);
    window.surface.getContext("2d").drawImage(this.canvas, 0, 0);
  };
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...args) {
    clearRect.apply(this, args);
    if (this.canvas.id === "drapes") window.drawn.race++;
  };
}

const drawn = (page) => page.evaluate(() => window.drawn);
const frames = (page) =>
  page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));
const cameraIn = (page) => (linkOf(page).get("camera") ?? "").split(",").map(Number);
const expectCamera = (page, camera) => expect.poll(() => linkOf(page).get("camera")).toBe(camera);
const expect3D = (page) => expect(page.locator('#view3d[aria-busy="false"]')).toBeVisible({ timeout: 30_000 });

async function open3D(page, query = "", path = "/") {
  await page.addInitScript(spy);
  await open(page, `${path}?view=3d&${query}`);
  await expect3D(page);
  await frames(page);
}

/** Returns, for each column of the surface or the race, the first row that is not blank, or that has a colour. */
function skyline(page, layer, rgb) {
  return page.evaluate(
    ([layer, rgb]) => {
      const canvas = layer === "surface" ? window.surface : document.querySelector("#drapes");
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const near = (at, colour) => colour.every((part, i) => Math.abs(data[at + i] - part) < 12);
      const counts = (at) => (rgb ? near(at, rgb) && data[at + 3] > 200 : !near(at, [255, 255, 255]));
      return Array.from({ length: width }, (_, x) => {
        for (let y = 0; y < height; y++) if (counts(4 * (y * width + x))) return y;
        return null;
      });
    },
    [layer, rgb],
  );
}

const MOMENTUM_BLUE = [0x08, 0x68, 0xc4];
const inkOf = async (page, rgb) => (await skyline(page, "race", rgb)).filter((row) => row !== null).length;

async function drag(page, [x, y], [dx, dy]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
  await page.mouse.up();
}

/** Touches the screen with fingers that each move through a list of points. */
async function touch(page, ...stages) {
  const screen = await page.context().newCDPSession(page);
  for (const [i, fingers] of stages.entries()) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await screen.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("loads on demand, takes the flat plot's place, and is accessible", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => /heights|\/view-/.test(request.url()) && asked.push(request.url()));
  await open(page);
  expect(asked).toEqual([]);
  await page.getByRole("radio", { name: "3D" }).check();
  await expect3D(page);
  await expect(page.locator("#flat")).toBeHidden();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Overlay" }).check();
  await expect(page.locator("#flat")).toBeVisible();
  await expect(page.locator("#view3d")).toBeHidden();
});

test("one long step follows the ground down a valley and up its far side", async ({ page }) => {
  // Seen level from the front, the skyline is the parabola, and the step from −2 to 2 runs along the front edge.
  await open3D(page, "f=x^2&box=-2.2,2.2,0,2&start=-2,0.001&steps=1&run=momentum,lr:1&camera=0,0,1&height=linear");
  const [surface, path] = [await skyline(page, "surface"), await skyline(page, "race", MOMENTUM_BLUE)];
  const columns = [...path.keys()].filter((x) => path[x] !== null);
  const rows = columns.map((x) => path[x]);
  expect(Math.max(...rows) - Math.min(...rows)).toBeGreaterThan(150);
  // The floor of the valley is where the far edge, which perspective shrinks, does not show above the near one.
  const lowest = columns[rows.indexOf(Math.max(...rows))];
  expect(Math.abs(path[lowest] - surface[lowest])).toBeLessThan(5);
  const [left, right] = [columns[0], columns.at(-1)];
  const rise = (share) => path[lowest] - path[Math.round((left + right) / 2 - (share * (right - left)) / 2)];
  expect(rise(0.8) / rise(0.4)).toBeCloseTo(4, 0);
});

test("a path behind a hill is faint, and a hidden run is not drawn", async ({ page }) => {
  const race = "f=x/9%2Bexp(-4y^2)&box=-2,2,-2,2&start=1.8,1.5&steps=1&run=momentum,lr:30";
  await open3D(page, `${race}&camera=180,10,1`);
  const inFront = await inkOf(page, MOMENTUM_BLUE);
  expect(inFront).toBeGreaterThan(300);
  await open3D(page, `${race}&camera=0,10,1`);
  expect(await inkOf(page, MOMENTUM_BLUE)).toBeLessThan(inFront / 4); // Its label remains.
  await open3D(page, `${race},hide:1&camera=180,10,1`);
  expect(await inkOf(page, MOMENTUM_BLUE)).toBe(0);
});

test("draws only what has changed, and asks for heights only when the surface does", async ({ page }) => {
  let fetches = 0;
  page.on("request", (request) => request.url().endsWith("/api/heights") && fetches++);
  await open3D(page);
  const first = await drawn(page);
  await page.getByLabel("Axes").selectOption("linear");
  await expect(page).toHaveURL(/axes=linear/);
  await frames(page);
  expect(await drawn(page)).toEqual(first);

  for (const change of [
    () => page.locator('.sliders input[type="range"]').first().press("PageDown"),
    () => page.locator("#scrubber").fill("20"),
    () => page.getByRole("button", { name: "Random start" }).click(),
  ]) {
    const before = await pixels(page, "#drapes");
    await change();
    await expect.poll(async () => (await pixels(page, "#drapes")) !== before).toBe(true);
  }
  expect((await drawn(page)).surface).toBe(first.surface);

  const logarithmic = await skyline(page, "surface");
  await page.getByRole("radio", { name: "Linear" }).check();
  await expect(page).toHaveURL(/height=linear/);
  await expect.poll(() => skyline(page, "surface")).not.toEqual(logarithmic);
  expect(fetches).toBe(1);
  await page.locator("#surface").selectOption("bowl");
  await expect.poll(() => fetches).toBe(2);
});

test("mouse, keys and buttons move the camera, and leave the box alone", async ({ page }) => {
  await open3D(page, "camera=0,40,1");
  const box = linkOf(page).get("box");
  await drag(page, [400, 500], [100, 20]);
  await expectCamera(page, "-35,47,1");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowUp");
  await expectCamera(page, "-29,41,1");
  await page.getByRole("button", { name: "Turn the surface" }).click();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expectCamera(page, "-74,41,1.5");
  await page.keyboard.press("-");
  await expectCamera(page, "-74,41,1");
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => cameraIn(page)[2]).toBeGreaterThan(1.1);
  expect(linkOf(page).get("box")).toBe(box);
  await page.getByRole("button", { name: "Reset the view" }).click();
  await expectCamera(page, null);
});

test("a drag ends on a sharp picture", async ({ page }) => {
  await open3D(page, "camera=-35,47,1");
  const sharp = await skyline(page, "surface");
  await open3D(page, "camera=0,40,1");
  await drag(page, [400, 500], [100, 20]);
  await expect.poll(() => skyline(page, "surface")).toEqual(sharp);
});

test("a class follows into 3D, and sees the flat plot during a question", async ({ page, visitor }) => {
  await open3D(page, "surface=ravine&scale=3");
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.locator("#join-code")).toHaveText(/\w/);
  const invite = new URL(await page.locator("#invite img").evaluate((image) => image.src)).searchParams.get("to");
  await page.keyboard.press("Escape");
  const student = await visitor();
  const asked = [];
  student.on("request", (request) => request.url().endsWith("/api/heights") && asked.push(request.postData()));
  await open(student, invite);
  await expect3D(student);
  await page.getByRole("button", { name: "Predict", exact: true }).click();
  await page.getByRole("button", { name: "Ask", exact: true }).click();
  await expect(student.locator(".run")).toHaveCount(0);
  await expect(student.locator("#flat")).toBeVisible();
  await expect(student.locator("#view3d")).toBeHidden();
  expect(asked).toEqual([expect.stringContaining("scale=3")]);
});

test("a click, a drag or the arrow keys put the start on the ground", async ({ page }) => {
  const start = () => linkOf(page).get("start").split(",").map(Number);
  const ring = async () => {
    const { x, y, width, height } = await page.locator("#view3d-start").boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const distanceTo = (x, y) => async () => Math.hypot(...(await ring()).map((at, i) => at - [x, y][i]));
  await open3D(page, "surface=bowl&box=-2,2,-2,2&start=-1,1&camera=0,70,1");
  await page.mouse.click(560, 430);
  await expect.poll(distanceTo(560, 430)).toBeLessThan(3);
  await expect.poll(() => start().map(Math.sign)).toEqual([1, -1]);
  await drag(page, await ring(), [-200, 0]);
  await expect.poll(distanceTo(360, 430)).toBeLessThan(5);
  await expect.poll(() => start().map(Math.sign)).toEqual([-1, -1]);
  const [x, y] = start();
  await page.locator("#view3d-start").press("Shift+ArrowUp");
  await expect.poll(() => start()[1]).toBeGreaterThan(y + 0.1);
  expect(start()[0]).toBeCloseTo(x, 2);
  await expectCamera(page, "0,70,1");
});

test("on a phone it is sharp, one finger turns it and two zoom", async ({ visitor }) => {
  const page = await visitor(phone);
  await open3D(page, "camera=0,40,1");
  for (const id of ["#view3d-surface", "#drapes"])
    expect(await page.locator(id).evaluate(({ width }) => width)).toBe(3 * 390);
  await touch(page, [[200, 380]], [[220, 380]], [[240, 380]]);
  await expectCamera(page, "-14,40,1");
  const apart = (gap) => [-gap, gap].map((offset) => [200 + offset, 380]);
  await touch(page, apart(40), apart(60), apart(80));
  await expectCamera(page, "-14,40,2");
});

test("an embed leaves the wheel and one finger to its host", async ({ visitor }) => {
  const page = await visitor({ hasTouch: true });
  await open3D(page, "camera=0,40,1", "/embed");
  const wheelTaken = (ctrlKey) =>
    page.locator("#view3d").evaluate((view, ctrlKey) => {
      return !view.dispatchEvent(new WheelEvent("wheel", { deltaY: -10, ctrlKey, cancelable: true }));
    }, ctrlKey);
  await expect(page.locator("#view3d")).toHaveCSS("touch-action", "pan-x pan-y");
  expect(await wheelTaken(false)).toBe(false);
  await touch(page, [[300, 500]], [[300, 490]], [[300, 400]]);
  const pair = (x) => [x, x + 80].map((at) => [at, 500]);
  await touch(page, pair(300), pair(340), pair(400));
  await expectCamera(page, "-35,40,1");
  expect(await wheelTaken(true)).toBe(true);
  await expectCamera(page, "-35,40,1.105");
});

test("a lost context shows the flat plot until it is restored", async ({ page }) => {
  await open3D(page);
  const before = await skyline(page, "surface");
  await page.locator("#view3d-surface").evaluate((canvas) => {
    window.surface = undefined;
    window.context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    window.context.loseContext();
  });
  await expect(page.locator("#flat")).toBeVisible();
  await page.evaluate(() => window.context.restoreContext());
  await expect3D(page);
  await expect(page.locator("#flat")).toBeHidden();
  expect(await skyline(page, "surface")).toEqual(before);
});

test("without WebGL it says so, and the flat plot and its buttons stay", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  });
  await open(page, "/?view=3d&box=0,6,0,3");
  await expect(page.getByText("3D needs WebGL 2")).toBeVisible();
  await expect(page.locator("#flat")).toBeVisible();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(() => linkOf(page).get("box")).toBe("1,5,0.5,2.5");
  await expectAccessible(page);
});

test("without heights it says why and shows the flat plot, and choosing 3D again retries", async ({ page }) => {
  await page.route("**/api/heights", (route) => route.abort(), { times: 1 });
  await open(page, "/?view=3d");
  await expect(page.locator("#toast")).toHaveText("The server did not answer.");
  await expect(page.locator("#flat")).toBeVisible();
  await page.getByRole("radio", { name: "Overlay" }).check();
  await page.getByRole("radio", { name: "3D" }).check();
  await expect3D(page);
});

for (const [name, query] of Object.entries({
  "a half-undefined loss": "f=log(x)%2By^2",
  "a pole": "f=1/x",
  "a constant": "f=1",
  "an overflow": "f=exp(x^2%2By^2)&box=-30,30,-30,30",
  "a negative loss": "surface=styblinski",
  "a diverging run": "surface=ravine&run=momentum,lr:5",
  "a data surface": "surface=neuron",
  "twelve long scribbles": `surface=bowl&steps=100000&tol=0${"&run=momentum,lr:0.05,noise:3".repeat(12)}`,
})) {
  test(`copes with ${name}`, async ({ page }) => {
    await page.addInitScript(() => {
      const { fillText, drawImage } = CanvasRenderingContext2D.prototype;
      window.written = new Set();
      const note = (canvas, content, x, y) => {
        if (canvas.id === "drapes" && content) window.written.add(Number.isFinite(x + y) ? content : "NaN");
      };
      Object.assign(CanvasRenderingContext2D.prototype, {
        fillText(content, x, y) {
          this.canvas.lastWritten = content;
          note(this.canvas, content, x, y);
          fillText.call(this, content, x, y);
        },
        // A run's name is written on a canvas of its own, and copied from there.
        drawImage(source, x, y, ...rest) {
          note(this.canvas, source.lastWritten, x, y);
          drawImage.call(this, source, x, y, ...rest);
        },
      });
    });
    await open3D(page, query);
    expect((await skyline(page, "surface")).filter((row) => row !== null).length).toBeGreaterThan(400);
    const written = await page.evaluate(() => [...window.written]);
    expect(written).toEqual(expect.arrayContaining(["x", "y", "J", expect.stringContaining("Momentum")]));
    expect(written.join()).not.toMatch(/NaN|Infinity/);
  });
}
