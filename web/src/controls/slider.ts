// Moves a dial's slider under the mouse, sooner than the browser would. Fingers and keys are left to the browser.
import { clamp } from "../core/format";
import { onPointerMove } from "../core/pointer";

let held: { slider: HTMLInputElement; left: number; travel: number } | undefined;

function follow({ clientX, pointerType }: PointerEvent): void {
  if (!held || pointerType !== "mouse") return;
  const { slider, left, travel } = held;
  slider.valueAsNumber = clamp((clientX - left) / travel, 0, 1);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function press(event: PointerEvent): void {
  const slider = event.target as HTMLInputElement;
  if (event.pointerType !== "mouse" || event.button || !slider.matches('.dial [type="range"]')) return;
  const { left, width } = slider.getBoundingClientRect();
  const thumb = Number.parseFloat(getComputedStyle(slider).fontSize);
  held = { slider, left: left + thumb / 2, travel: width - thumb };
  slider.setPointerCapture(event.pointerId);
  slider.focus({ preventScroll: true, focusVisible: false });
  follow(event);
}

export function startSliders(): void {
  document.addEventListener("pointerdown", press);
  document.addEventListener("mousedown", (event) => held && event.preventDefault());
  onPointerMove(document, follow);
  document.addEventListener("lostpointercapture", () => {
    held = undefined;
  });
}
