import { expect, test } from "./support.js";
import { WebKit } from "./webkit.js";

test.skip(process.platform !== "linux", "WebKitGTK's driver exists only on Linux");
test.describe.configure({ mode: "default" });

let webkit;
let origin;

test.beforeAll(async () => {
  webkit = await new WebKit().start();
  await webkit.resize(1280, 760);
});
test.afterAll(() => webkit.stop());
test.beforeEach(({ server }) => {
  // Loopback under a spelling that browsers do not trust, so the page is on plain HTTP as in a classroom.
  origin = `http://[::ffff:127.0.0.1]:${new URL(server.url).port}`;
});
test.afterEach(async () => {
  expect(await webkit.evaluate(() => [isSecureContext, ...window.faults])).toEqual([false]);
});

const search = () => webkit.evaluate(() => location.search);
const count = (selector) => () => webkit.evaluate((wanted) => document.querySelectorAll(wanted).length, selector);
const inked = (selector) => () =>
  webkit.evaluate((wanted) => {
    const canvas = document.querySelector(wanted);
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  }, selector);

test("WebKit: the race draws, and follows a slider and the start", async () => {
  await webkit.open(`${origin}/?step=500`);
  await expect.poll(inked("#paths")).toBe(true);
  await webkit.drag("#all-gamma-slider", -30, 0);
  await expect.poll(search).toMatch(/momentum,lr:0.009,gamma:0\.[3-8]/);
  await webkit.drag("#start", 40, 40);
  await expect.poll(search).not.toContain("start=0.7,1.1");
  await webkit.click('[data-action="more"]');
  await webkit.click('[data-action="undo"]');
  await expect.poll(search).toContain("start=0.7,1.1");
});

test("WebKit: a lesson's mathematics is typeset, on every load", async () => {
  for (const slide of [1, 2, 3]) {
    await webkit.open(`${origin}/lessons/01-gradient-descent?slide=${slide}`);
    await expect.poll(count("#slides .tex:not(:has(math))")).toBe(0);
    expect(await count("#slides math")()).toBeGreaterThan(10);
  }
  await expect.poll(count("#step-numbers math")).toBeGreaterThan(3);
});

test("WebKit: Share copies as it opens, and its dialog holds its contents", async () => {
  await webkit.open(`${origin}/?surface=line&tab=data&data=1,12%0A2,14%0A3,16`);
  await expect.poll(webkit.text("#fits .best")).toBe("Best fit210");
  await expect.poll(() => webkit.evaluate(() => location.hash)).toContain("#data=");
  await expect
    .poll(() =>
      webkit.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("/share-"))),
    )
    .toBe(true);
  await webkit.click('[data-action="share"]');
  await expect.poll(webkit.text("#share .share-link [data-copied]")).toMatch(/^Copied/);
  const overflows = await webkit.evaluate(() =>
    [...document.querySelectorAll("#share, #share > :not([hidden])")]
      .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 8)
      .map((part) => part.id || part.className),
  );
  expect(overflows).toEqual([]);
});

test("WebKit: a formula, the map and a class", async () => {
  await webkit.open(`${origin}/?f=x^2+y^2&run=gd,lr:0.1&tab=tune`);
  await expect.poll(webkit.text("#formula-read")).toContain("y");
  await webkit.type("#formula-text", "+1");
  await expect.poll(webkit.text("#formula-read")).toContain("+1");
  await expect.poll(inked("#map canvas")).toBe(true);
  await webkit.click('.bar [data-action="present"]');
  await expect.poll(webkit.text("#join-code")).toMatch(/^\w{3} \w+$/);
});

test("WebKit: a PNG is drawn, of the race and of the stage", async () => {
  for (const keys of ["title=A", "tab=step&stage=tab&step=2"]) {
    await webkit.open(`${origin}/?${keys}`);
    if (keys.includes("tab")) await expect.poll(count("#step-numbers math")).toBeGreaterThan(3);
    await webkit.evaluate(() => {
      // Keeps the picture here, in place of the browser's dialog.
      HTMLCanvasElement.prototype.toBlob = function () {
        const { data } = this.getContext("2d").getImageData(0, 0, this.width, this.height);
        window.darkPixels = data.filter((value, i) => i % 4 === 0 && value < 80).length;
      };
    });
    await webkit.click('[data-action="share"]');
    await expect.poll(count("#share[open]")).toBe(1);
    await webkit.click('label:has([value="download"])');
    await webkit.click('.share-files [value="png"]');
    await expect
      .poll(() => webkit.evaluate(() => window.darkPixels ?? 0))
      .toBeGreaterThan(keys.includes("tab") ? 10_000 : 1000);
  }
});

test("WebKit: a lesson is written, from a curve to a network, and its task is solved and graded", async () => {
  const lesson = [
    "## Curve\n\n/?f=x^2&start=2&within=disc,0,0,3&run=gd,lr:1,search:backtrack&tab=step&step=0",
    "## Rule\n\n/?surface=bowl&schedule=1/t&rule=theta-%3Dlr*g&run=custom,lr:0.1,schedule:1&open=1&tab=step&start=1,1&path=1.2,1.2",
    "## Network\n\n/?surface=network&dataset=moons&layers=4&steps=50&run=adam,lr:0.1",
    "## Task\n\n/?f=x^2&start=2&run=gd,lr:0.25\n\n```task\nanswer: x at 2\n```",
  ].join("\n\n");
  const next = () => webkit.click('[data-action="lesson_next"]');
  await webkit.open(`${origin}/?lesson=draft:a`);
  await expect.poll(count(".run")).toBe(6);
  await webkit.click('[data-action="write_add"]');
  await expect.poll(webkit.text("#slides h3")).toBe("New page");
  await webkit.evaluate((text) => {
    document.querySelector("#write-text").select();
    document.execCommand("insertText", false, text);
  }, lesson);
  await expect.poll(count("#slides section")).toBe(4);
  await webkit.click('[data-action="share"]');
  const link = () => webkit.evaluate(() => document.querySelector("#lesson-visit").href);
  await expect.poll(link).toContain("#lesson=");
  expect(await webkit.evaluate(() => window.faults)).toEqual([]);

  await webkit.open(await link());
  await expect.poll(webkit.text("#step-trials")).toBe("Lengths tried (2): 1, 0.5");
  await next();
  await expect.poll(count(".rule-equations math")).toBe(2);
  await expect.poll(webkit.text("#verdict-summary")).toContain("first differs");
  await next();
  await expect.poll(webkit.text("#pictures span")).toMatch(/\d%/);
  await expect.poll(inked("#predictions canvas")).toBe(true);
  await next();
  await webkit.type('[name="answer"]', "0.5\uE007");
  await expect.poll(webkit.text(".task-verdict")).toContain("Right");
  await webkit.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{"downhill": 1, "student": "s1", "answers": ["0.5"]}'], "s1.handin.json"));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  });
  await expect.poll(webkit.text("#grade-table tbody tr > *")).toBe("s1|1|1|");
});
