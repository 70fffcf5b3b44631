import { expect, test } from "@playwright/test";
import { RequestWindow } from "../web/src/net/window";

const MOVES = 1000;
const MOVE_MILLISECONDS = 8;
const MEGABIT = 125; // bytes a millisecond

/** Drags over a simulated link, after a first answer. Returns when each move that was sent left, and its delay. */
function drag({ roundTrip, speedAt, first, draft, rough = draft / 5 }) {
  const window = new RequestWindow();
  const answers = [];
  const sent = [];
  let free = 0;
  const ask = (id, now, bytes) => {
    window.sent(id, now, id > 0);
    free = Math.max(free, now + roundTrip) + bytes / speedAt(id);
    answers.push([id, free, bytes]);
    return free - now;
  };
  ask(0, 0, first);
  for (let move = 1, now = 5000; move <= MOVES; move++, now += MOVE_MILLISECONDS) {
    while (answers[0]?.[1] <= now) window.answered(...answers.shift());
    const bytes = window.slow ? rough : draft;
    if (window.open) sent.push({ move, bytes, delay: ask(move, now, bytes) });
  }
  return sent;
}

const longest = (sent) => Math.max(...sent.map(({ delay }) => delay));

test("1 Mbit/s is kept busy, with so short a queue that one more draft arrives within 500 ms", () => {
  for (const first of [150_000, 100]) {
    for (const draft of [3000, 8000, 15_000, 19_000, 25_000]) {
      const sent = drag({ roundTrip: 2, speedAt: () => MEGABIT, first, draft });
      const transfer = sent.at(-1).bytes / MEGABIT;
      expect(longest(sent) + transfer).toBeLessThan(500);
      const busy = sent.reduce((sum, { bytes }) => sum + bytes / MEGABIT, 0);
      expect(busy).toBeGreaterThan(0.9 * MOVES * Math.min(transfer, MOVE_MILLISECONDS));
    }
  }
});

test("a distant server is sent every move from the first, or soon if little is known of the link", () => {
  const link = { roundTrip: 80, speedAt: () => 100 * MEGABIT, draft: 19_000 };
  expect(drag({ ...link, first: 150_000 })).toHaveLength(MOVES);
  expect(drag({ ...link, first: 100 }).length).toBeGreaterThan(0.95 * MOVES);
});

test("a server on another continent still gives 40 pictures a second", () => {
  for (const draft of [3000, 19_000]) {
    const sent = drag({ roundTrip: 300, speedAt: () => 20 * MEGABIT, first: 60_000, draft });
    expect(sent.length / ((MOVES * MOVE_MILLISECONDS) / 1000)).toBeGreaterThan(40);
  }
});

test("the queue drains when a fast link turns slow, even if rough drafts are no smaller", () => {
  const speedAt = (move) => (move < 100 ? 100 : 1) * MEGABIT;
  for (const rough of [3000, 15_000]) {
    const sent = drag({ roundTrip: 20, speedAt, first: 150_000, draft: 15_000, rough });
    expect(longest(sent.filter(({ move }) => move > MOVES / 2))).toBeLessThan(400);
  }
});

test("a page's own slow frames do not pass for a slow link", () => {
  const isSlowAfter = (trip, frameTime) => {
    const window = new RequestWindow();
    window.sent(1, 0, true);
    window.answered(1, trip, 20_000, frameTime);
    return window.slow;
  };
  expect(isSlowAfter(190, 80)).toBe(false);
  expect(isSlowAfter(190, 5)).toBe(true);
  expect(isSlowAfter(350, 80)).toBe(true);
});
