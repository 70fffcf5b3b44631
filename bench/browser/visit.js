import { setTimeout as sleep } from "node:timers/promises";
import { record } from "./recorder.js";

/** An ordinary mouse reports this often, whether or not the page keeps up. */
const MOUSE_HERTZ = 125;
/** And a cheap phone's screen this often. */
const FINGER_HERTZ = 60;
const TOUCHES = { mousePressed: "touchStart", mouseMoved: "touchMove", mouseReleased: "touchEnd" };
const QUIET = 400;

/** One cold visit to a page, with a real mouse or, on a slow phone, a finger. */
export class Visit {
  static async to(browser, url, { phone = false, slowed = 1 } = {}) {
    const visit = new Visit();
    visit.page = await (await browser.createBrowserContext()).newPage();
    await visit.page.evaluateOnNewDocument(record);
    visit.devtools = await visit.page.createCDPSession();
    visit.phone = phone;
    if (phone)
      await visit.page.setViewport({ width: 390, height: 844, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
    await visit.page.goto(url);
    await visit.until(() => benchLog.firstPicture);
    if (slowed > 1) await visit.devtools.send("Emulation.setCPUThrottlingRate", { rate: slowed });
    return visit;
  }

  /** Polls on a timer: polling by animation frame would change when frames happen. */
  until(condition, argument) {
    return this.page.waitForFunction(condition, { polling: 50, timeout: 60_000 }, argument);
  }

  /** Waits until every request has been answered and painted, and nothing more happens. */
  async settled() {
    await this.until((quiet) => {
      const { requests, paints, pointers } = benchLog;
      const last = Math.max(paints.at(-1).time, pointers.at(-1)?.time ?? 0);
      return paints.at(-1).answered === requests.length && performance.now() - last > quiet;
    }, QUIET);
  }

  /** Returns what was recorded during an action and until the page had settled. */
  async during(act) {
    await this.settled();
    const start = await this.page.evaluate(() => performance.now());
    await act();
    await this.settled();
    const { pointers, paints, requests } = await this.page.evaluate(() => benchLog);
    const since = ({ time }) => time > start;
    return { pointers: pointers.filter(since), paints: paints.filter(since), requests };
  }

  /** Returns a function from a share of the way along an element to a point on its middle line. */
  async along(selector) {
    const { x, y, width, height } = await (await this.page.waitForSelector(selector, { visible: true })).boundingBox();
    return (share) => ({ x: x + share * width, y: y + height / 2 });
  }

  mouse(type, point) {
    if (this.phone) {
      const touchPoints = type === "mouseReleased" ? [] : [point];
      return this.devtools.send("Input.dispatchTouchEvent", { type: TOUCHES[type], touchPoints });
    }
    const buttons = type === "mouseReleased" ? 0 : 1;
    return this.devtools.send("Input.dispatchMouseEvent", { type, ...point, button: "left", buttons, clickCount: 1 });
  }

  /** Drags along a way, a function of the seconds gone by. */
  async drag(way, seconds) {
    await this.mouse("mousePressed", way(0));
    const start = performance.now();
    const moves = [];
    const hertz = this.phone ? FINGER_HERTZ : MOUSE_HERTZ;
    for (let i = 1; i <= seconds * hertz; i++) {
      await sleep(Math.max(0, start + (1000 * i) / hertz - performance.now()));
      moves.push(this.mouse("mouseMoved", way(i / hertz)));
    }
    await Promise.all([...moves, this.mouse("mouseReleased", way(moves.length / hertz))]);
  }

  /** Long enough for a picture to appear, and in no fixed step with the frames. */
  rest() {
    return sleep(70 + 17 * Math.random());
  }

  close() {
    return this.page.browserContext().close();
  }
}

/** Returns the time from each pointer event of a type to the end of the first frame that shows its answer, or a later one's. */
export function delays({ pointers, paints, requests }, type) {
  const shows = (paint, pointer) =>
    paint.time > pointer.time && (!requests.length || paint.answered >= pointer.request);
  return pointers
    .filter((pointer) => pointer.type === type)
    .map((pointer) => (paints.find((paint) => shows(paint, pointer))?.time ?? Number.POSITIVE_INFINITY) - pointer.time);
}

/** Returns how many frames a second were painted and wanted, from the first of them until the pointer was let go. */
export function frameRate({ pointers, paints }, wanted) {
  const end = pointers.at(-1).time;
  const times = paints.filter((paint) => wanted(paint) && paint.time <= end).map(({ time }) => time);
  return times.length < 2 ? 0 : (1000 * (times.length - 1)) / (end - times[0]);
}

export function percentile(values, rank) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? Number.POSITIVE_INFINITY;
}
