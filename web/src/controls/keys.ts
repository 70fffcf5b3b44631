import { playhead } from "../core/playhead";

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

/** Reports whether the focused control has its own use for a key. */
function isTaken(target: Element, key: string): boolean {
  if (target.closest('dialog, select, textarea, input[type="text"]')) return true;
  if (key === " ") return target.matches('button, summary, a, input:not([type="range"])');
  return key.length > 1 && target.matches('input[type="range"], input[type="radio"]');
}

export function startKeys(): void {
  document.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTaken(event.target as Element, event.key)) return;
    event.preventDefault();
    act();
  });
}
