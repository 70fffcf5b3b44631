// On a device too slow to draw everything at each frame of a drag, the paths come first.
import { paced } from "./frame";
import { store } from "./store";

/** A frame that takes longer than this, in milliseconds, has missed its turn. */
const LATE = 24;
/** How many more late frames than timely ones show that the device is behind. */
const TOLERATED = 3;
/** How often the rest of the page is brought up to date then, in milliseconds. */
const SELDOM = 400;

let lateness = 0;
let watching = false;

/** Reports whether the drag under way has been missing frames. */
export function isLagging(): boolean {
  return lateness > TOLERATED && Boolean(store.lastEdit.dragging);
}

/** Returns a function that runs `act`, but only now and then while a drag is missing frames. */
export function unlessLagging(act: () => void): () => void {
  const run = paced(SELDOM, act);
  return () => run(!isLagging());
}

function watch(last: number): void {
  requestAnimationFrame((now) => {
    lateness = Math.max(0, lateness + (now - last > LATE ? 1 : -1));
    watching = Boolean(store.lastEdit.dragging) && !isLagging();
    if (watching) watch(now);
  });
}

store.on("edit", ({ dragging }) => {
  if (!dragging) lateness = 0;
  else if (!watching && !isLagging()) {
    watching = true;
    requestAnimationFrame(watch);
  }
});
