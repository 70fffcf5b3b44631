// A student's own guess.
import { find } from "../core/dom";
import { brief, snap } from "../core/format";
import type { Point } from "../core/link";
import { keep, recall, token } from "../core/storage";
import { store } from "../core/store";
import { send } from "../net/socket";
import { ARROWS, capture } from "../plot/gestures";
import { plot } from "../plot/plot";
import { say } from "./bar";
import { poll } from "./poll";
import { type Answer, distanceBetween } from "./question";

interface Guess {
  round: string;
  point: Point;
  /** The last point that the server said it had taken. */
  counted?: Point | undefined;
}

/** A receipt usually comes sooner than this, and then the words need not flicker. */
const RECEIPT_MILLISECONDS = 500;

let latest: Guess | undefined;
let tappedAt = Number.NEGATIVE_INFINITY;

function current(): Guess | undefined {
  const { round } = poll.question;
  return latest?.round === round ? latest : undefined;
}

/** The browser has one guess, as it has one voter, so that no tab can send an older one. */
function recallGuess(): void {
  const kept = recall<Guess>("guess", "localStorage");
  if (kept?.round === poll.question.round) latest = kept;
}

function keepGuess(guess: Guess): void {
  latest = guess;
  keep("guess", guess, "localStorage");
}

const same = (a: Point, b: Point | undefined): boolean => String(a) === String(b);

/** The point to show: the newest while the question is open, and after that the one that counted. */
export function ownGuess(): Point | undefined {
  return isAsked() ? current()?.point : current()?.counted;
}

export function isAsked(): boolean {
  return poll.question.round !== "" && !poll.question.revealed;
}

/** Tells the student what has become of their guess. */
export function describeGuess(answer: Answer | undefined): string {
  const [guess, point] = [current(), ownGuess()];
  if (!guess) return isAsked() ? say("how") : "";
  if (!point) return say("too_late");
  if (answer?.point) {
    const distance = distanceBetween(point, answer.point);
    return say(distance <= answer.near ? "near" : "far", { distance: brief(snap(distance, answer.near / 100), 2) });
  }
  const overdue = isAsked() && !same(point, guess.counted) && performance.now() - tappedAt >= RECEIPT_MILLISECONDS;
  const variable = store.scene?.surface.variable;
  const [x, y] = point.map((value) => brief(value));
  const spelled = variable ? `${variable} = ${variable === "x" ? x : y}` : `(${x}, ${y})`;
  return say(overdue ? "unsent" : "guess", { point: spelled });
}

/** Takes guesses by arrow key, and returns what takes them by tap. */
export function startGuessing(changed: () => void): (point: Point) => void {
  // One voter for the whole browser, so that a second tab is no second guess.
  const voter = recall<string>("voter", "localStorage") ?? token();
  keep("voter", voter, "localStorage");
  let delivered = false;
  let sent: { id: number; guess?: Guess } = { id: 0 };
  const deliver = (): void => {
    delivered = true;
    const guess = current();
    if (!isAsked() || !guess) return;
    sent = { id: sent.id + 1, guess };
    send({ type: "guess", id: String(sent.id), voter, question: poll.question, guess: guess.point });
  };
  const guess = ([x, y]: Point): void => {
    const [panel] = plot.panels;
    if (!panel || !isAsked()) return;
    const point: Point = [snap(x, 1 / panel.scale), snap(y, 1 / panel.scale)];
    keepGuess({ round: poll.question.round, point, counted: current()?.counted });
    tappedAt = performance.now();
    setTimeout(changed, RECEIPT_MILLISECONDS + 50);
    if (delivered) deliver();
    changed();
  };

  store.on("receipt", (id) => {
    const newest = current();
    if (id !== String(sent.id) || !newest || newest.round !== sent.guess?.round) return;
    keepGuess({ ...newest, counted: sent.guess.point });
    changed();
  });
  // A server that has restarted has forgotten the guess, and takes it again once it has heard of the question.
  store.on("connection", () => {
    delivered = false;
  });
  store.on("notice", ({ question }) => {
    recallGuess();
    if (question && !delivered) deliver();
  });
  store.on("refusal", ({ field, busy }) => field === "guess" && busy && setTimeout(deliver, 2000));
  addEventListener("storage", ({ key }) => {
    if (key !== "guess") return;
    recallGuess();
    changed();
  });

  document.addEventListener(
    "keydown",
    (event) => {
      const [direction, panel] = [ARROWS[event.key], plot.panels[0]];
      const onPlot = event.target === document.body || event.target === find("#flat");
      if (!direction || !panel || !onPlot || !capture.tap || event.altKey || event.metaKey) return;
      event.preventDefault();
      const far = event.shiftKey ? 40 : 10;
      const [x, y] = panel.pixel(ownGuess() ?? store.start);
      guess(panel.pointAt(...panel.inside([x + direction[0] * far, y - direction[1] * far], 0)));
    },
    { capture: true },
  );
  return guess;
}
