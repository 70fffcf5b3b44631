import { frameTime, isLagging } from "./lag";
import { store } from "./store";

/** A gaming mouse reports every millisecond, which is more than the server takes. */
const SHORTEST_GAP = 5;

/** A move waits for an answer for at most this many frames, so that a distant server still gets several at a time. */
const LONGEST_HOLD = 1.5;

type Listener = (event: PointerEvent) => void;

/**
 * Input goes before the server's answers, so a device that is behind would spend its frames on moves that it never shows.
 * There each pointer's newest move waits for an answer, and so shares a frame with its picture.
 */
function pacedByAnswers(listener: Listener): Listener {
  const held = new Map<number, PointerEvent>();
  let passed = 0;
  let timer = 0;
  const pass = (): void => {
    if (held.size === 0) return;
    const moves = [...held.values()];
    held.clear();
    passed = performance.now();
    for (const move of moves) listener(move);
  };
  const passInTime = (): void => {
    const wait = passed + LONGEST_HOLD * frameTime() - performance.now();
    timer = held.size && wait >= 1 ? window.setTimeout(passInTime, wait) : 0;
    if (!timer) pass();
  };
  store.on("scene", () => held.size && queueMicrotask(pass));
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(type, pass, true);
  return (event) => {
    held.set(event.pointerId, event);
    if (!isLagging() || store.link === store.scene?.link) pass();
    else if (!timer) passInTime();
  };
}

/**
 * Calls a listener as pointers move. Browsers hold a move until the next frame, which is too late for that frame
 * to show the server's answer, so a mouse is heard at once where the browser allows it.
 */
export function onPointerMove(target: EventTarget, listener: Listener): void {
  const moved = pacedByAnswers(listener);
  let heard = { timeStamp: 0, clientX: Number.NaN, clientY: Number.NaN };
  const hear = (event: PointerEvent): void => {
    const early = event.type === "pointerrawupdate";
    if (early && (event.pointerType !== "mouse" || isLagging())) return;
    if (event.pointerType === "mouse") {
      const still = event.clientX === heard.clientX && event.clientY === heard.clientY;
      if (still || event.timeStamp < heard.timeStamp + (early ? SHORTEST_GAP : 0)) return;
      heard = event;
    }
    moved(event);
  };
  for (const type of ["pointerrawupdate", "pointermove"]) target.addEventListener(type, hear as EventListener);
}
