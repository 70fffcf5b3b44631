import { playhead } from "../core/playhead";
import { redo, undo } from "../core/undo";
import { isTyping } from "./fields";

const press = (action: string) => (): void => document.querySelector<HTMLElement>(`[data-action="${action}"]`)?.click();

/** What each key does. A lesson takes the arrows for its scenes. */
export const keys: Record<string, () => void> = {
  " ": press("play"),
  ArrowLeft: press("step_back"),
  ArrowRight: press("step_forward"),
  ",": press("step_back"),
  ".": press("step_forward"),
  Home: () => playhead.seek(0),
  End: () => playhead.seek(playhead.length),
  "+": press("zoom_in"),
  "=": press("zoom_in"),
  "-": press("zoom_out"),
  "0": press("reset_view"),
  r: press("random_start"),
  f: press("projector"),
  "?": press("help"),
};

/** Keys that work whatever has the focus, such as a clicker's in a lesson. They return false to pass the key on. */
export const globalKeys: Record<string, () => boolean> = {};

/** A focus that moves this soon after a click, in milliseconds, moved because of it. */
const AFTER_CLICK = 500;

/** The control that got the focus from a click. It does not take the shortcut keys, as one reached by Tab does. */
let clicked: Element | null = null;
let clickedAt = Number.NEGATIVE_INFINITY;

const wasClicked = (target: Element): boolean => target === clicked || (target.id !== "" && target.id === clicked?.id);

/** Reports whether the focused control has its own use for a key. */
function isTaken(target: Element, key: string): boolean {
  if (target.closest('dialog, textarea, input[type="text"]')) return true;
  if (wasClicked(target) && (key === " " || isPaging(key))) return false;
  if (target.closest("select")) return true;
  if (key === " ") return target.matches('button, summary, a, input:not([type="range"])');
  return key.length > 1 && target.matches('input[type="range"], input[type="radio"]');
}

function isPaging(key: string): boolean {
  return /^Arrow(Left|Right)$/.test(key) && document.querySelector("#lesson:not([hidden])") !== null;
}

/** Takes the keys that must not reach the focused control, before it can act on them. */
function first(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey;
  if (key === "Tab") [clicked, clickedAt] = [null, Number.NEGATIVE_INFINITY];
  if (event.altKey) return;
  if (command) {
    if ((key !== "z" && key !== "y") || isTyping(target) || target.closest("dialog, textarea")) return;
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (wasClicked(target) && (key === " " || isPaging(key)) && !event.shiftKey && !isTaken(target, key)) {
    target.blur(); // Some browsers press a button when Space comes up, whatever became of its going down.
    keys[key]?.();
  } else if (target.closest("dialog textarea") || !globalKeys[key]?.()) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

function last(event: KeyboardEvent): void {
  const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!act || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTaken(event.target as Element, event.key)) return;
  event.preventDefault();
  act();
}

export function startKeys(): void {
  for (const type of ["pointerdown", "pointerup"]) {
    document.addEventListener(type, () => {
      clickedAt = performance.now();
      // A dialog gives the focus back to the button that opened it.
      if (!document.activeElement?.closest("dialog")) clicked = document.activeElement;
    });
  }
  document.addEventListener("focusin", ({ target }) => {
    if (performance.now() - clickedAt < AFTER_CLICK && !(target as Element).closest("dialog"))
      clicked = target as Element;
  });
  document.addEventListener("keydown", first, { capture: true });
  document.addEventListener("keydown", last);
}
