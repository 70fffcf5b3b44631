// Undo and Redo. They have their own list, since a frame or a follower's page adds nothing to the browser's history.
import { findAll, onAction } from "./dom";
import type { Link } from "./link";
import { store } from "./store";

const MOST_STEPS = 200;
/** These say how the scene is being watched, and an undo leaves them alone. */
const WATCHING = ["step", "play", "lang"];

const done: Link[] = [];
const undone: Link[] = [];

const spell = (link: Link): string => String(link.copy().delete(...WATCHING, "tuned"));

/** Moves from one list to the other, skipping gestures that changed nothing. */
function travel(from: Link[], to: Link[]): void {
  let target = from.pop();
  while (target && spell(target) === spell(store.link)) target = from.pop();
  if (target) {
    const link = target.copy();
    for (const key of WATCHING) link.set(key, store.link.get(key));
    to.push(store.link);
    store.replace(link, { undoing: true });
  }
  showButtons();
}

export const undo = (): void => travel(done, undone);
export const redo = (): void => travel(undone, done);

function showButtons(): void {
  for (const [action, list] of Object.entries({ undo: done, redo: undone })) {
    for (const button of findAll(`[data-action="${action}"]`)) button.toggleAttribute("disabled", list.length === 0);
  }
}

export function startUndo(): void {
  store.on("gesture", (before) => {
    if (store.lastEdit.undoing || store.lastEdit.gesture === "playhead") return;
    if (done.push(before) > MOST_STEPS) done.shift();
    undone.length = 0;
    showButtons();
  });
  onAction({ undo, redo });
  showButtons();
}
