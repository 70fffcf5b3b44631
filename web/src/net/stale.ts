// Marks the picture as old while a request is unanswered.
import { find, show } from "../core/dom";
import { debounced } from "../core/frame";

/** Longer than any round trip that a drag is usable on. */
const MILLISECONDS = 700;

const note = find("#waiting");
let waiting = false;

function mark(stale: boolean): void {
  document.body.classList.toggle("stale", stale);
  show(note, stale);
}

const restartClock = debounced(MILLISECONDS, () => waiting && mark(true));

/** Starts the clock, unless it is running. */
export function awaitAnswer(): void {
  if (!waiting) restartClock();
  waiting = true;
}

/** Notes an answer. If more are due, the clock starts again. */
export function heardAnswer(owed: boolean): void {
  waiting = false;
  if (!note.hidden) mark(false);
  if (owed) awaitAnswer();
}
