// Moves sliders under the pointer. A mouse is followed without waiting for a frame,
// and a finger only once it is clear that it is not scrolling. Keys are left to the browser.
import { clamp } from "../core/format";
import { onPointerMove } from "../core/pointer";

/** A finger that has gone this many pixels has shown its direction. */
const SLOP = 6;

interface Hold {
  slider: HTMLInputElement;
  left: number;
  travel: number;
  /** Where a finger came down, until it moves sideways. */
  undecided: [number, number] | undefined;
}

let held: Hold | undefined;
/** The slider that a finger last touched, and its value. The browser's own changes to it are taken back. */
let touched: { slider: HTMLInputElement; value: string } | undefined;

function moveTo({ slider, left, travel }: Hold, clientX: number): void {
  slider.valueAsNumber = clamp((clientX - left) / travel, 0, 1) * Number(slider.max);
  if (touched) touched.value = slider.value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function follow({ clientX, clientY }: PointerEvent): void {
  if (!held) return;
  const [x, y] = held.undecided ?? [];
  if (x !== undefined && Math.abs(clientX - x) <= Math.max(SLOP, Math.abs(clientY - (y ?? 0)))) return;
  held.undecided = undefined;
  moveTo(held, clientX);
}

function press(event: PointerEvent): void {
  const slider = event.target as HTMLInputElement;
  const finger = event.pointerType !== "mouse";
  touched = undefined;
  if (event.button || !slider.matches(finger ? '[type="range"]' : '.param [type="range"]')) return;
  const { left, width } = slider.getBoundingClientRect();
  const thumb = Number.parseFloat(getComputedStyle(slider).fontSize);
  held = {
    slider,
    left: left + thumb / 2,
    travel: width - thumb,
    undecided: finger ? [event.clientX, event.clientY] : undefined,
  };
  if (finger) {
    touched = { slider, value: slider.value };
    return;
  }
  slider.setPointerCapture(event.pointerId);
  slider.focus({ preventScroll: true, focusVisible: false });
  follow(event);
}

function release({ type, clientX, clientY }: PointerEvent): void {
  const [x, y] = held?.undecided ?? [];
  if (held && type === "pointerup" && Math.hypot(clientX - (x ?? Number.NaN), clientY - (y ?? 0)) <= SLOP)
    moveTo(held, clientX);
  held = undefined;
}

function overrule(event: Event): void {
  if (!event.isTrusted || event.target !== touched?.slider) return;
  event.stopImmediatePropagation();
  touched.slider.value = touched.value;
}

export function startSliders(): void {
  document.addEventListener("pointerdown", press);
  document.addEventListener("mousedown", (event) => held && event.preventDefault());
  onPointerMove(document, follow);
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
  for (const type of ["input", "change"]) document.addEventListener(type, overrule, { capture: true });
  // A screen reader moves a slider with no pointer and no key, so the hold must not outlast the touch.
  for (const type of ["touchend", "touchcancel"]) {
    document.addEventListener(type, () => {
      const ended = touched;
      setTimeout(() => {
        if (touched === ended && !held) touched = undefined;
      }, 400);
    });
  }
}
