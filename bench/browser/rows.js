import { serveShell } from "./bare.js";
import { PLAIN_HOST, throttle } from "./network.js";
import { delays, frameRate, percentile } from "./visit.js";

const FRAME = 1000 / 60;
/** A 60 Hz screen measured over a few seconds can come out a frame or two short. */
const EVERY_FRAME = 59;
/** Paused at the end, so that every step of every run is drawn. */
const RACE = "/?steps=1000&tol=0&step=1000";
/** The shared η bends five of the six runs. */
const SLIDER = "#all-lr-slider";
const SEARCHED = ["gd,search:backtrack", "gd,search:exact", "cg", "bfgs", "lbfgs", "trust"];
const SEARCHES = `/?surface=rosenbrock&step=500&open=1${SEARCHED.map((run) => `&run=${run}`).join("")}`;
const TYPED_ADAM = `${RACE}&run=adam,lr:0.1,rule:new&run=momentum&run=rmsprop&open=1`;
const TWELVE_RUNS = Array.from({ length: 12 }, (_, i) => `&run=adam,lr:0.${10 + i},noise:0.1`).join("");
const LARGEST = `/?steps=100000&tol=0&step=100000${TWELVE_RUNS}`;

const ms = (time) => (Number.isFinite(time) ? `${time.toFixed(time < 100 ? 1 : 0)} ms` : "never");
const spread = (times) => `p50 ${ms(percentile(times, 50))}, p95 ${ms(percentile(times, 95))}`;
const perSecond = (rate) => `${rate.toFixed(1)} a second`;
const newPictures = (log) => frameRate(log, (paint) => paint.fresh);

/** Goes from 0 to 1 and back at a steady speed. The odd period keeps turns from lining up with frames. */
const toAndFro = (seconds) => Math.abs(((seconds / 0.617 + 1) % 2) - 1);

/** Keeps to the part of the η slider where no run diverges, and off the track's end, where the value stands still. */
async function sliderWay(visit, selector) {
  const along = await visit.along(selector);
  return (seconds) => along(0.5 - 0.4 * toAndFro(seconds));
}

async function dragSlider(visit, seconds, selector = SLIDER) {
  const way = await sliderWay(visit, selector);
  return visit.during(() => visit.drag(way, seconds));
}

async function dragStart(visit, seconds, selector = "#start") {
  await visit.settled();
  const { x, y } = (await visit.along(selector))(0.5);
  const way = (time) => ({ x: x + 30 * Math.sin(5 * time), y: y + 30 * (1 - Math.cos(5 * time)) });
  return visit.during(() => visit.drag(way, seconds));
}

/** Moves a held slider a notch at a time, each after the last has been drawn. */
async function nudges(visit, seconds, selector) {
  const way = await sliderWay(visit, selector);
  const log = await visit.during(async () => {
    await visit.mouse("mousePressed", way(0));
    for (let i = 1; i <= 12 * seconds; i++) {
      await visit.rest();
      await visit.mouse("mouseMoved", way(i / 12));
    }
    await visit.rest();
    await visit.mouse("mouseReleased", way(seconds));
  });
  return delays(log, "pointermove");
}

async function clicks(visit, seconds, selector) {
  const along = await visit.along(selector);
  const log = await visit.during(async () => {
    for (let i = 0; i < 6 * seconds; i++) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await visit.mouse(type, along(i % 2 ? 0.48 : 0.15));
        await visit.rest();
      }
    }
  });
  return delays(log, "pointerdown");
}

/** Types a number digit by digit, so that each key gives a rule that the server has not seen. */
async function keystrokes(visit, seconds) {
  await visit.along(".rule-equations math");
  await visit.settled();
  const { keyboard } = visit.page;
  await visit.page.focus(".rule-field textarea");
  await keyboard.type("*0.9");
  await visit.settled();
  const log = await visit.during(async () => {
    for (let i = 0; i < 8 * seconds; i++) {
      await keyboard.type(String(1 + (i % 9)));
      await visit.rest();
      await visit.rest();
    }
  });
  return delays(log, "keydown");
}

/** Drops a table of two overlapping classes on the page, and then drags. */
async function dragOnTable(visit, seconds) {
  if (visit.page.url().includes("table=")) return dragSlider(visit, seconds);
  await visit.settled();
  await visit.page.evaluate(() => {
    const rows = Array.from({ length: 10_000 }, (_, i) => `${(i % 2) + 2 * Math.sin(1.7 * i)},${i % 2}\n`);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(rows, "classes.csv"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await visit.until(() => location.search.includes("table="));
  // A drop scrolls the side column down to the table.
  await visit.settled();
  await visit.page.evaluate(() => document.querySelector(".side").scrollTo(0, 0));
  return dragSlider(visit, seconds);
}

/** Returns the pictures a second in a page's first drag or its second, whichever has fewer. They differ as its code warms up. */
async function worseOfTwo(visit, drag, seconds, selector) {
  const first = newPictures(await drag(visit, seconds, selector));
  return Math.min(first, newPictures(await drag(visit, seconds, selector)));
}

function dragRate(what, address, drag, selector) {
  return async ({ open, seconds, report }) => {
    const rate = await worseOfTwo(await open(address), drag, seconds, selector);
    report(`new pictures: ${what}`, perSecond(rate), "60 a second", rate >= EVERY_FRAME);
  };
}

const GESTURES = [
  ["slider", "", dragSlider],
  ["start point", "", dragStart],
  ["slider, side by side", "&view=side", dragSlider],
  ["start point, side by side", "&view=side", dragStart],
];

/** Each row opens the pages that it needs, and reports what, measured, target and whether that is met. */
export const rows = {
  async drag({ open, bare, seconds, report }) {
    const steadily = async (visit, time, selector) => delays(await dragSlider(visit, time, selector), "pointermove");
    for (const [how, move] of [
      ["one move at a time", nudges],
      ["moving steadily", steadily],
    ]) {
      const floor = await move(await open(`${bare}/answered`), seconds, "#slider");
      report(`one line, redrawn on an empty answer: drag, ${how}`, spread(floor));
      const times = await move(await open(RACE), seconds, SLIDER);
      const met = percentile(times, 50) <= 16 && percentile(times, 95) <= 22;
      report(`drag to painted frame, 6 × 1,000 steps, ${how}`, spread(times), "≤ 16 ms, ≤ 22 ms", met);
    }
  },

  async click({ open, bare, seconds, report }) {
    report("page that draws nothing: click on the track", spread(await clicks(await open(bare), seconds, "#slider")));
    const floor = await clicks(await open(`${bare}/answered`), seconds, "#slider");
    report("one line, redrawn on an empty answer: click on the track", spread(floor));
    const times = await clicks(await open(RACE), seconds, SLIDER);
    const met = [50, 95].every((rank) => percentile(times, rank) <= percentile(floor, rank) + 3);
    report("click on the track to painted frame", spread(times), "within 3 ms of it", met);
  },

  async keystroke({ open, seconds, report }) {
    const times = await keystrokes(await open(TYPED_ADAM), seconds);
    report(
      "keystroke in typed Adam to painted path, 1,000 steps",
      spread(times),
      "p95 ≤ 30 ms",
      percentile(times, 95) <= 30,
    );
  },

  gamma: dragRate("γ in the default scene", "/?step=500", dragSlider, "#all-gamma-slider"),
  slider: dragRate("slider", RACE, dragSlider),
  start: dragRate("start point", RACE, dragStart),
  "side-slider": dragRate("slider, side by side", `${RACE}&view=side`, dragSlider),
  "side-start": dragRate("start point, side by side", `${RACE}&view=side`, dragStart),
  "search-slider": dragRate("slider, six searched runs", SEARCHES, dragSlider, "#run0-lr-slider"),
  "search-start": dragRate("start point, six searched runs", SEARCHES, dragStart),
  region: dragRate("a region's edge", `${RACE}&within=disc,1.3,0.5,0.9`, dragStart, "#flat .region-handle"),
  curve: dragRate("slider, six runs on a curve", "/?f=x^4-3x^2%2Bx&steps=1000&tol=0&step=1000", dragSlider),
  line: dragRate("slider, a line through 1,000 rows", "/?surface=line&tol=0&step=500", dragSlider),
  logistic: dragRate("slider, six logistic runs on 1,000 rows", "/?surface=logistic&tol=0&step=500", dragSlider),
  table: dragRate("slider, six logistic runs on 10,000 rows", "/?surface=logistic&tol=0&step=500", dragOnTable),
  neuron: dragRate("slider, six neuron runs on 1,000 rows", "/?surface=neuron&tol=0&step=500", dragSlider),
  "3d": dragRate("slider, in 3D", `${RACE}&view=3d`, async (visit, seconds) => {
    await visit.along("#view3d-surface");
    return dragSlider(visit, seconds);
  }),

  async network({ open, server, seconds, report }) {
    const visit = await open("/?surface=network&step=1000");
    // The default race arrives whole, so its first steps and its last are in the same frame.
    const tail = percentile(await nudges(visit, seconds, "#all-gamma-slider"), 95);
    report("network: a move of γ to its two whole runs on screen", `p95 ${ms(tail)}`, "≤ 50 ms", tail <= 50);
    const all = await nudges(visit, seconds, SLIDER);
    report(
      "  of η, to its five",
      spread(all),
      "≤ 50 ms, ≤ 150 ms",
      percentile(all, 50) <= 50 && percentile(all, 95) <= 150,
    );
    const scrubber = await visit.along("#scrubber");
    const scrub = () => visit.drag((time) => scrubber(0.95 - 0.9 * toAndFro(time)), seconds);
    const rate = frameRate(await visit.during(scrub), () => true);
    report("  scrubbing", perSecond(rate), "60 a second", rate >= EVERY_FRAME);
    const times = [];
    for (let i = 0; i < 4 * seconds; i++) {
      const start = performance.now();
      await (
        await fetch(`${server.url}/api/landscape?surface=network&rough=1&run=adam,lr:0.0${30 + i},batch:32`)
      ).text();
      times.push(performance.now() - start);
    }
    report("  the server's answer with a rough landscape", spread(times), "≤ 100 ms", percentile(times, 95) <= 100);
  },

  async distant({ open, server, seconds, report }) {
    const proxy = await throttle(server, { roundTrip: 80 });
    const limit = 80 + 2 * FRAME;
    for (const [what, view, drag] of GESTURES) {
      const log = await drag(await open(proxy + RACE + view), seconds);
      const [rate, tail] = [newPictures(log), percentile(delays(log, "pointermove"), 95)];
      const measured = `${perSecond(rate)}, p95 ${ms(tail)}`;
      report(`80 ms round trip: ${what}`, measured, `≥ 50, ≤ ${ms(limit)}`, rate >= 50 && tail <= limit);
    }
  },

  async finger({ open, server, bare, seconds, report }) {
    // Any name but localhost is plain HTTP to the browser, which then holds each move until a frame.
    const classroomWay = async (to) => (await throttle(to, { roundTrip: 30 })).replace("localhost", PLAIN_HOST);
    const [floorProxy, proxy] = [await classroomWay({ url: bare }), await classroomWay(server)];
    // A slow host is itself as slow as a cheap phone, so the same is also timed at its own speed.
    for (const slowed of [4, 1]) {
      const how = `a finger, plain HTTP, 30 ms, ${slowed > 1 ? `slowed ${slowed} ×` : "not slowed"}`;
      const floor = await open(`${floorProxy}/answered`, { phone: true, slowed });
      report(`${how}: one line`, perSecond(frameRate(await dragSlider(floor, seconds, "#slider"), () => true)));
      for (const [what, , drag] of GESTURES.slice(0, 2)) {
        const log = await drag(await open(proxy + RACE, { phone: true, slowed }), seconds);
        const [rate, delay] = [newPictures(log), percentile(delays(log, "pointermove"), 50)];
        report(`${how}: ${what}`, `${perSecond(rate)}, p50 ${ms(delay)}`, slowed > 1 ? "≥ 50" : "", rate >= 50);
      }
    }
  },

  async narrow({ open, server, seconds, report }) {
    const proxy = await throttle(server, { bitsPerSecond: 1e6 });
    const flick = ["a flick of the slider", "", (visit) => dragSlider(visit, 0.2)];
    for (const [what, view, drag] of [...GESTURES, flick]) {
      const { pointers, paints, requests } = await drag(await open(proxy + RACE + view), seconds);
      const released = pointers.at(-1).time;
      // The final picture may be a draft. Every step in full follows it.
      const { link } = requests.at(-1);
      const final = paints.find((paint) => paint.time > released && requests[paint.answered - 1].link === link);
      const exact = paints.find((paint) => paint.answered === requests.length);
      const wait = (final?.time ?? Number.POSITIVE_INFINITY) - released;
      const rate = newPictures({ pointers, paints });
      if (drag !== flick[2]) report(`1 Mbit/s, new pictures: ${what}`, perSecond(rate), "≥ 25", rate >= 25);
      const measured = `${ms(wait)} (exact ${ms(exact.time - released)})`;
      report(`1 Mbit/s, final picture after letting go: ${what}`, measured, "≤ 500 ms", wait <= 500);
    }
  },

  async cold({ open, server, bare, seconds, report }) {
    const [floors, shells, times] = [[], [], []];
    const shell = await serveShell(server);
    let visit;
    for (let i = 0; i < 1 + 2 * seconds; i++) {
      floors.push(await (await open(bare)).page.evaluate(() => benchLog.firstPicture.time));
      shells.push(await (await open(shell)).page.evaluate(() => benchLog.firstPicture.time));
      visit = await open("/");
      times.push(await visit.page.evaluate(() => benchLog.firstPicture.time));
    }
    const [floor, time] = [percentile(floors, 50), percentile(times, 50)];
    report("bare canvas page: first picture", `median ${ms(floor)}`);
    const beside = (median) => `median ${ms(median)}, ${(median / floor).toFixed(1)} × bare`;
    report("the page's own HTML and styles, and one line", beside(percentile(shells, 50)));
    report("first picture, cold cache", beside(time), "≤ 2.5 × bare", time <= 2.5 * floor);
    const bytes = await visit.page.evaluate(() =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter((entry) => entry.responseEnd <= benchLog.firstPicture.time)
        .reduce((sum, entry) => sum + entry.encodedBodySize, benchLog.firstPicture.socketBytes),
    );
    report("  compressed bytes up to then", `${(bytes / 1000).toFixed(1)} kB`, "≤ 64 kB", bytes <= 64_000);
  },

  async largest({ open, seconds, report }) {
    const visit = await open(LARGEST);
    const plot = await visit.along("#flat");
    const whole = (races) => visit.until((endings) => benchLog.endings >= endings, 12 * races);
    await whole(1);
    const log = await visit.during(async () => {
      for (let i = 1; i <= seconds; i++) {
        for (const type of ["mousePressed", "mouseReleased"]) await visit.mouse(type, plot(0.3 + 0.08 * (i % 4)));
        await whole(1 + i);
        await visit.settled();
      }
    });
    const first = percentile(delays(log, "pointerup"), 50);
    report("12 × 100,000 steps: a new start to first steps on screen", `median ${ms(first)}`, "≤ 50 ms", first <= 50);
    const scrubber = await visit.along("#scrubber");
    const scrub = () => visit.drag((time) => scrubber(0.95 - 0.9 * toAndFro(time)), seconds);
    const rate = frameRate(await visit.during(scrub), () => true);
    report("  scrubbing", perSecond(rate), "60 a second", rate >= EVERY_FRAME);
  },
};
