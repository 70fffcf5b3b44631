// A student's own guess.
import { find } from "../core/dom";
import { clamp, snap } from "../core/format";
import { keep, recall, token } from "../core/kept";
import type { Point } from "../core/link";
import { store } from "../core/store";
import { send } from "../net/socket";
import { ARROWS, capture } from "../plot/gestures";
import { plot } from "../plot/plot";
import { onNotice } from "./notice";
import { poll } from "./poll";

let latest = recall<{ round: string; point: Point }>("guess");

export function ownGuess(): Point | undefined {
  return latest?.round === poll.question.round ? latest.point : undefined;
}

export function isAsked(): boolean {
  return poll.question.round !== "" && !poll.question.revealed;
}

/** Takes guesses by arrow key, and returns what takes them by tap. */
export function startGuessing(changed: () => void): (point: Point) => void {
  // One voter for the whole browser, so that a second tab is no second guess.
  const voter = recall<string>("voter", "localStorage") ?? token();
  keep("voter", voter, "localStorage");
  let delivered = false;
  const deliver = (): void => {
    delivered = true;
    if (isAsked() && ownGuess()) send({ type: "guess", voter, question: poll.question, guess: ownGuess() });
  };
  const guess = ([x, y]: Point): void => {
    const [panel] = plot.panels;
    if (!panel || !isAsked()) return;
    latest = { round: poll.question.round, point: [snap(x, 1 / panel.scale), snap(y, 1 / panel.scale)] };
    keep("guess", latest);
    if (delivered) deliver();
    changed();
  };

  // A server that has restarted has forgotten the guess, and takes it again once it has heard of the question.
  store.on("connection", () => {
    delivered = false;
  });
  onNotice(({ question }) => question && !delivered && deliver());
  store.on("refusal", ({ field, busy }) => field === "guess" && busy && setTimeout(deliver, 2000));

  document.addEventListener(
    "keydown",
    (event) => {
      const [direction, panel] = [ARROWS[event.key], plot.panels[0]];
      const onPlot = event.target === document.body || event.target === find("#flat");
      if (!direction || !panel || !onPlot || !capture.tap || event.altKey || event.metaKey) return;
      event.preventDefault();
      const far = (event.shiftKey ? 40 : 10) / panel.scale;
      const [x, y] = ownGuess() ?? store.start;
      const [left, right, bottom, top] = panel.visible;
      guess([clamp(x + direction[0] * far, left, right), clamp(y + direction[1] * far, bottom, top)]);
    },
    { capture: true },
  );
  return guess;
}
