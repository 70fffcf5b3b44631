// Random actions, with reloads and dropped connections. After each, the controls, the address and the API must agree.
import { expect, linkOf, test } from "./support.js";

const ACTIONS = 45;

/** Park and Miller's generator. */
function generator(seed) {
  let state = seed * 7919;
  const below = (count) => {
    state = (state * 16807) % 2147483647;
    return state % count;
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** Passes the socket through, and can cut it. */
async function tap(page) {
  const line = { down: false, sockets: [] };
  await page.routeWebSocket(/socket/, (socket) => {
    if (line.down) return socket.close();
    socket.connectToServer();
    line.sockets.push(socket);
  });
  return line;
}

function editsOf(page, { below, pick }) {
  const any = async (selector) => {
    const found = await page.locator(`${selector}:visible`).all();
    return found.length ? pick(found) : undefined;
  };
  const press = (selector) => async () => (await any(selector))?.dispatchEvent("click");
  return [
    async function typeValue() {
      const box = await any(".sliders .value");
      await box?.fill(pick(["0.5", "1/10", "0,03", "0.123456789", "1.5", "abc", "1,000"]));
      await box?.press("Enter");
      await box?.blur();
    },
    async function clickSlider() {
      const slider = await any('.sliders [type="range"]');
      await slider?.click({ position: { x: 10 + below(80), y: 10 } });
    },
    async function moveStart() {
      await page.locator("#flat").click({ position: { x: 60 + below(200), y: 60 + below(100) } });
    },
    async function changeSurface() {
      await page.locator("#surface").selectOption(pick(["ravine", "camel", "line", "saddle", "logistic"]));
    },
    async function addRun() {
      await (await any("#add-run"))?.selectOption(pick(["gd", "adam", "adadelta", "newton"]));
    },
    press(".run-head"),
    press('[data-action="remove"]'),
    press('[data-action="duplicate"]'),
    press('[data-action="run_longer"]'),
    async function changeTab() {
      await page.locator(`[name="tab"][value="${pick(["loss", "loss", "step", "tune"])}"]`).check();
    },
    async function undo() {
      await page.keyboard.press(pick(["Control+z", "Control+z", "Control+Shift+z"]));
    },
  ];
}

function onScreen(page) {
  return page.evaluate(() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const read = (row, part) => row.querySelector(part).textContent;
    return {
      surface: document.querySelector("#surface").value,
      rows: all(".run").map((row) => [
        read(row, ".label"),
        read(row, ".verdict"),
        Number(read(row, ".rate").replace("−", "-")),
      ]),
      sliders: all(".sliders .param:not([hidden])").map((param) => ({
        key: param.dataset.key,
        value: param.querySelector(".value").value,
        runs: all(".marker", param).flatMap((marker, run) => (marker.hasAttribute("hidden") ? [] : run)),
      })),
    };
  });
}

async function expectAgreement(page, request) {
  const link = linkOf(page);
  const answer = await (await request.get(`/api/run?${page.url().split("?")[1]}&points=0`)).json();
  const valueIn = (run, key) => Number(new RegExp(`,${key}:([^,]+)`).exec(run)[1]);
  const { surface, rows, sliders } = await onScreen(page);
  expect(answer.runs.map(({ run }) => run)).toEqual(link.getAll("run"));
  expect(surface).toBe(link.get("surface"));
  expect(rows).toEqual(
    answer.runs.map(({ label, ending, run }) => [label, ending, Number(valueIn(run, "lr").toPrecision(4))]),
  );
  for (const { key, value, runs } of sliders) {
    const values = new Set(
      runs.slice(0, key === "lr" ? 1 : undefined).map((run) => valueIn(answer.runs[run].run, key)),
    );
    const [first] = values;
    if (values.size > 1) expect(value).toBe("mixed");
    else if (value.startsWith("≈")) expect(Number(value.slice(1))).toBe(Number(first.toPrecision(3)));
    else expect(Number(value), key).toBe(first);
  }
}

for (const seed of [1, 2]) {
  test(`controls, address and API agree after every action, seed ${seed}`, async ({ page, request }) => {
    test.slow();
    const random = generator(seed);
    const line = await tap(page);
    const edits = editsOf(page, random);
    await page.goto("/?steps=60");
    for (let i = 0; i < ACTIONS; i++) {
      const mishap = random.below(9);
      if (mishap === 0) await page.reload();
      if (mishap === 1) {
        line.down = true;
        for (const socket of line.sockets.splice(0)) await socket.close();
      }
      for (let count = mishap === 1 ? 3 : 1; count > 0; count--) {
        const edit = random.pick(edits);
        await test.step(`${i}: ${edit.name}`, edit);
      }
      line.down = false;
      await expect(async () => {
        await expect(page.locator("#connection, body.stale, .runs.outdated").locator("visible=true")).toHaveCount(0, {
          timeout: 100,
        });
        await expectAgreement(page, request);
      }, `after action ${i}`).toPass({ timeout: 10_000, intervals: [150] });
    }
  });
}
