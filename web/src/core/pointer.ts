/** A gaming mouse reports every millisecond, which is more than the server takes. */
const SHORTEST_GAP = 5;

/**
 * Calls a listener as pointers move. Browsers hold a move until the next frame, which is too late for that frame
 * to show the server's answer, so a mouse is heard at once where the browser allows it.
 */
export function onPointerMove(target: EventTarget, listener: (event: PointerEvent) => void): void {
  let heard = { timeStamp: 0, clientX: Number.NaN, clientY: Number.NaN };
  const hear = (event: PointerEvent): void => {
    const early = event.type === "pointerrawupdate";
    if (event.pointerType !== "mouse") {
      if (!early) listener(event);
      return;
    }
    const moved = event.clientX !== heard.clientX || event.clientY !== heard.clientY;
    if (!moved || event.timeStamp < heard.timeStamp + (early ? SHORTEST_GAP : 0)) return;
    heard = event;
    listener(event);
  };
  for (const type of ["pointerrawupdate", "pointermove"]) target.addEventListener(type, hear as EventListener);
}
