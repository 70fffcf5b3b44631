// On a device too slow to draw everything at each frame of a drag, the paths come first.
import { debounced } from "./frame";
import { store } from "./store";

/** A frame that takes longer than this, in milliseconds, leaves no time for the next. */
const LATE = 14;
/** How many more late frames than timely ones show that the device is behind. A very late one counts twice. */
const TOLERATED = 3;
/** The rest of the page is then brought up to date once in so many scenes, and when the pointer rests for so many milliseconds. */
const SELDOM = 20;
const REST = 200;

let lateness = 0;
let scenes = 0;
let usualFrame = 0;
let timing = false;

/** Reports whether the drag under way has been missing frames. */
export function isLagging(): boolean {
  return lateness > TOLERATED && Boolean(store.lastEdit.dragging);
}

/** Returns how long the frames of the drag under way have been taking, in milliseconds. */
export function frameTime(): number {
  return usualFrame;
}

/** Returns the pixels that a canvas which is redrawn in a drag should have for each CSS pixel. */
export function dragRatio(): number {
  return isLagging() ? Math.min(1, devicePixelRatio) : devicePixelRatio;
}

/** Returns a function that runs `act`, but only now and then while a drag is missing frames. */
export function unlessLagging(act: () => void): () => void {
  let doneAt = 0;
  let owed = false;
  const run = (): void => {
    [doneAt, owed] = [scenes, false];
    act();
  };
  const atRest = debounced(REST, () => owed && run());
  return () => {
    if (!isLagging() || scenes >= doneAt + SELDOM) return run();
    owed = true;
    atRest();
  };
}

/**
 * Times a frame until the browser gets to a timer. Input and painting go first, so frames can be on time
 * while the server's answers, which wait with the timers, are left unread.
 */
function timeFrame(): void {
  const start = performance.now();
  setTimeout(() => {
    timing = false;
    if (!store.lastEdit.dragging) return;
    const took = performance.now() - start;
    usualFrame = usualFrame ? (3 * usualFrame + took) / 4 : took;
    if (!isLagging()) lateness = Math.max(0, lateness + (took > 2 * LATE ? 2 : took > LATE ? 1 : -1));
  });
}

store.on("edit", ({ dragging }) => {
  if (!dragging) [lateness, usualFrame] = [0, 0];
  else if (!timing) {
    timing = true;
    requestAnimationFrame(timeFrame);
  }
});
store.on("scene", () => scenes++);
