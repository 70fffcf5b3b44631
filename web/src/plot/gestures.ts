import { embedded } from "../core/boot";
import { find, onAction } from "../core/dom";
import { clamp } from "../core/format";
import { debounced } from "../core/frame";
import type { Box, Point } from "../core/link";
import { centreOf } from "../core/plane";
import { onPointerMove } from "../core/pointer";
import { store } from "../core/store";
import type { Panel } from "./panel";
import { plot, START_MARGIN } from "./plot";
import { curveView, moved, randomStart, setBox, setStart, shownBox, zoom } from "./viewport";

/** A press that moves less than this, in pixels, is a tap. */
export const TAP_SLOP = 5;
export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** While `tap` is set the plot takes taps for it, and can be neither moved nor changed. */
export const capture: { tap?: ((point: Point) => void) | undefined } = {};

/** What the zoom buttons do while the 3D view stands in for the flat plot. */
export const tools: { zoom3D?: (factor: number) => void } = {};

const view = find("#flat");
const handle = find("#start");
const fingers = new Map<number, Point>();
let gesture: { panel: Panel; box: Box; from: Point; spread: number; grip?: Point; moved: boolean } | undefined;

export function pixelOf(event: MouseEvent): Point {
  const { left, top } = view.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

export function panelAt([x, y]: Point): Panel | undefined {
  return plot.panels.find(
    ({ left, top, width, height }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );
}

function pointIn(panel: Panel, [x, y]: Point, margin = 0): Point {
  return panel.pointAt(...panel.inside([x - panel.left, y - panel.top], margin));
}

function valuesIn(panel: Panel, [x, y]: Point): Point {
  return panel.valuesAt(x - panel.left, y - panel.top);
}

/** Returns the middle of the fingers, and how far apart the first two are. */
export function centreAndSpread(fingers: Map<number, Point>): { from: Point; spread: number } {
  const [first = [0, 0], second = first] = [...fingers.values()];
  return {
    from: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
    spread: Math.hypot(first[0] - second[0], first[1] - second[1]) || 1,
  };
}

function press(event: PointerEvent): void {
  const pixel = pixelOf(event);
  const panel = panelAt(pixel);
  if (event.button !== 0 || !panel) return;
  view.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, pixel);
  gesture = { panel, box: shownBox(), ...centreAndSpread(fingers), moved: fingers.size > 1 };
  const [startX, startY] = panel.pinned(store.start, START_MARGIN);
  const grip: Point = [panel.left + startX - pixel[0], panel.top + startY - pixel[1]];
  if (fingers.size === 1 && Math.hypot(...grip) < (event.pointerType === "touch" ? 24 : 13)) gesture.grip = grip;
}

function move(event: PointerEvent): void {
  if (!gesture || !fingers.has(event.pointerId)) return;
  fingers.set(event.pointerId, pixelOf(event));
  const { panel, box, from, grip } = gesture;
  const { from: at, spread } = centreAndSpread(fingers);
  gesture.moved ||= Math.hypot(at[0] - from[0], at[1] - from[1]) > (grip ? 0 : TAP_SLOP);
  // In a frame, one finger scrolls the host page.
  const scrolling = embedded && event.pointerType === "touch" && fingers.size === 1 && !grip;
  if (!gesture.moved || capture.tap || scrolling) return;
  if (grip) {
    setStart(pointIn(panel, [at[0] + grip[0], at[1] + grip[1]], START_MARGIN + 1), 1 / panel.scale, { dragging: true });
    return;
  }
  const factor = spread / gesture.spread;
  const shift: Point = [(from[0] - at[0]) / panel.scale / factor, (at[1] - from[1]) / panel.scaleY / factor];
  setBox(moved(box, valuesIn(panel, from), factor, shift), { dragging: true });
}

function release(event: PointerEvent): void {
  if (!gesture || !fingers.has(event.pointerId)) return;
  const { panel, from, grip } = gesture;
  if (event.type === "pointerup" && fingers.size === 1) {
    // A finger that slides still guesses, where it lifts.
    if (capture.tap) capture.tap(pointIn(panel, pixelOf(event)));
    else if (!gesture.moved && !grip) setStart(pointIn(panel, from), 1 / panel.scale, {});
  }
  gesture = undefined;
  fingers.clear();
  store.settle();
}

const settleWheel = debounced(150, () => store.settle());

/** Returns how much a turn of the wheel magnifies, unless it is not meant for the plot. */
export function wheelZoom(event: WheelEvent): number | undefined {
  // In a frame the wheel scrolls the host page, unless Ctrl is down, as it is for a pinch on a trackpad.
  if (embedded && !event.ctrlKey && !event.metaKey) return undefined;
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  return Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.4, 0.4));
}

function wheel(event: WheelEvent): void {
  const [panel, factor] = [panelAt(pixelOf(event)), wheelZoom(event)];
  if (!panel || capture.tap || !factor) return;
  event.preventDefault();
  setBox(moved(shownBox(), valuesIn(panel, pixelOf(event)), factor), { dragging: true, gesture: "zoom" });
  settleWheel();
}

function arrow(event: KeyboardEvent): void {
  const [direction, panel] = [ARROWS[event.key], plot.panels[0]];
  // Plain arrows on the plot itself step through the race.
  if (!direction || !panel || capture.tap || (event.target !== handle && !event.shiftKey)) return;
  event.preventDefault();
  const far = event.shiftKey ? 40 : 6;
  if (event.target === handle) {
    const [x, y] = panel.pinned(store.start, START_MARGIN);
    // On a curve, up and down act as right and left, as they do on a slider.
    const across = direction[0] + (panel.curve ? direction[1] : 0);
    const pixel: Point = [panel.left + x + across * far, panel.top + y - direction[1] * far];
    setStart(pointIn(panel, pixel, START_MARGIN + 1), 1 / panel.scale, { gesture: "start" });
  } else {
    const shift: Point = [(direction[0] * far) / panel.scale, (direction[1] * far) / panel.scaleY];
    setBox(moved(shownBox(), centreOf(shownBox()), 1, shift), { gesture: "pan" });
  }
}

function magnify(factor: number): void {
  if (view.hidden) tools.zoom3D?.(factor);
  else zoom(factor);
}

export function startGestures(): void {
  view.addEventListener("pointerdown", press);
  onPointerMove(view, move);
  view.addEventListener("pointerup", release);
  view.addEventListener("pointercancel", release);
  view.addEventListener("wheel", wheel, { passive: false });
  view.addEventListener("keydown", arrow);
  onAction({
    zoom_in: () => magnify(1.5),
    zoom_out: () => magnify(1 / 1.5),
    reset_view: () => store.edit((link) => link.delete("box", "range", "camera")),
    random_start: () => (curveView()?.randomStart ?? randomStart)(),
  });
}
