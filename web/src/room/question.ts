// A question in words, and how the guesses did.

import { find, setText } from "../core/dom";
import { brief } from "../core/format";
import type { Point } from "../core/link";
import type { wire } from "../core/protocol";
import { store } from "../core/store";
import { say } from "./bar";

export interface Answer {
  /** Absent if the run had diverged by then. */
  point?: Point;
  near: number;
}

/** A coordinate that the loss ignores does not count. */
export function distanceBetween(a: Point, b: Point): number {
  const variable = store.scene?.surface.variable;
  return Math.hypot(variable === "y" ? 0 : a[0] - b[0], variable === "x" ? 0 : a[1] - b[1]);
}

/** Returns nothing until the question is revealed and enough of the path has come. */
export function answerTo({ run, step, near, revealed }: wire.Question): Answer | undefined {
  const path = store.scene?.runs[run]?.path;
  if (!revealed || !path?.count) return undefined;
  const reached = step > 0 && step < path.count;
  if (!reached && !path.ending) return undefined;
  if (!reached && path.ending?.status === "diverged") return { near };
  const at = reached ? step : path.count - 1;
  return { point: [path.x(at), path.y(at)], near };
}

export function showSettings(run: number): void {
  const [settings, steps] = [store.scene?.runs[run]?.settings, store.scene?.link.get("steps") ?? ""];
  setText(find("#run-settings"), settings ? say("settings", { settings, steps }) : "");
}

export function showQuestion({ run, step }: wire.Question, guessed: number): void {
  const label = store.scene?.runs[run]?.label ?? "…";
  setText(find("#question"), say(step ? "question_at" : "question", { run: label, step }));
  setText(find("#guess-count"), String(guessed));
  showSettings(run);
}

export function showScore(answer: Answer | undefined, guesses: Point[]): void {
  let words = "";
  if (answer && guesses.length > 0) {
    const { point, near } = answer;
    const count = guesses.filter((guess) => point && distanceBetween(guess, point) <= near).length;
    words = point ? say("near_count", { count, near: brief(near) }) : say("diverged");
  }
  setText(find("#near-count"), words);
}
