// Marks the picture as old while a request is unanswered.
import { find, show } from "../core/dom";

/** Longer than any round trip that a drag is usable on. */
const MILLISECONDS = 700;

const note = find("#waiting");
let timer = 0;

function mark(stale: boolean): void {
  document.body.classList.toggle("stale", stale);
  show(note, stale);
}

/** Starts the clock, unless it is running. */
export function awaitAnswer(): void {
  timer ||= window.setTimeout(() => mark(true), MILLISECONDS);
}

/** Notes an answer. If more are due, the clock starts again. */
export function heardAnswer(owed: boolean): void {
  clearTimeout(timer);
  timer = 0;
  mark(false);
  if (owed) awaitAnswer();
}
