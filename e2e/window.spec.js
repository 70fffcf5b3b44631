import { expect, test } from "@playwright/test";
import { RequestWindow } from "../web/src/net/window";

const MOVES = 1000;
const MOVE_MILLISECONDS = 8;
const MEGABIT = 125; // bytes a millisecond

/** Drags over a simulated link, after a first answer. Returns when each move that was sent left, and its delay. */
function drag({ roundTrip, speedAt, first, draft }) {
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
    if (window.open) sent.push({ move, delay: ask(move, now, draft) });
  }
  return sent;
}

const longest = (sent) => Math.max(...sent.map(({ delay }) => delay));

test("1 Mbit/s is kept busy, with so short a queue that one more draft arrives within 500 ms", () => {
  for (const first of [150_000, 100]) {
    for (const draft of [3000, 8000, 15_000, 19_000, 25_000]) {
      const sent = drag({ roundTrip: 2, speedAt: () => MEGABIT, first, draft });
      expect(longest(sent) + draft / MEGABIT).toBeLessThan(500);
      expect((sent.length * draft) / MEGABIT).toBeGreaterThan(0.9 * MOVES * MOVE_MILLISECONDS);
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

test("the queue drains when a fast link turns slow", () => {
  const speedAt = (move) => (move < 100 ? 100 : 1) * MEGABIT;
  const sent = drag({ roundTrip: 20, speedAt, first: 150_000, draft: 15_000 });
  expect(longest(sent.filter(({ move }) => move > MOVES / 2))).toBeLessThan(400);
});
