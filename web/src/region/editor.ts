// Moves and resizes the region by mouse, finger and keyboard.

import { text } from "../core/boot";
import type { Pen } from "../core/canvas";
import { make, show } from "../core/dom";
import { clamp } from "../core/format";
import type { Point } from "../core/link";
import { distance } from "../core/plane";
import { onPointerMove } from "../core/pointer";
import { type Edit, store } from "../core/store";
import { ARROWS, capture, TAP_SLOP } from "../plot/gestures";
import { setStart } from "../plot/viewport";
import { currentRegion, drawHandle, type PlaneView } from "./drawing";
import { edgeOf, holds, outlineOf, type Region } from "./geometry";
import { type Handle, handlesOf, mover } from "./handles";

/** How near a press must be to each thing, in pixels. The start comes first. */
const REACH = { mouse: { start: 13, handle: 11, edge: 6 }, touch: { start: 24, handle: 22, edge: 14 } };
/** The edge is searched at points this many pixels apart. */
const EDGE_SPACING = 4;

interface Grab {
  view: PlaneView;
  region: Region;
  handle: Handle;
  cursor: string;
}

const handlesIn = (region: Region, view: PlaneView): Handle[] => view.ends?.(region) ?? handlesOf(region, view.box);

/** An interval's handles are near the top, clear of the curve's lowest part. */
function handlePixel(view: PlaneView, at: Point): Point {
  const [[x, y], [, , top, bottom]] = [view.pixel(at), view.frame];
  return [x, view.ends ? top + 0.2 * (bottom - top) : y];
}

function edgePoints(region: Region, view: PlaneView): Point[] {
  if (view.ends) return [];
  return edgeOf(outlineOf(region, view.box), view.box).flatMap(([from, to]) => {
    const length = Math.ceil(distance(from, to) / view.pixelSize / EDGE_SPACING);
    const between = (i: number, axis: 0 | 1): number => from[axis] + ((to[axis] - from[axis]) * (i + 0.5)) / length;
    return Array.from({ length }, (_, i): Point => [between(i, 0), between(i, 1)]);
  });
}

function write({ view, region, handle }: Omit<Grab, "cursor">, shift: Point, how: Edit): void {
  const value = [region.shape, ...handle.moved(shift, view.pixelSize)].join();
  if (value !== store.link.get("within")) store.edit((link) => link.set("within", value), how);
}

/** While a question is open the plot takes guesses, and the region stays as it is. */
function editableRegion(): Region | undefined {
  return capture.tap ? undefined : currentRegion();
}

export class RegionEditor {
  /** The first moves the region, and the rest are its handles. They lie over the first view. */
  private readonly buttons = Array.from({ length: 5 }, (_, number) =>
    make("button", {
      type: "button",
      className: "region-handle",
      hidden: true,
      ariaLabel: number ? text("region.handle", { number }) : text("region.move"),
    }),
  );
  private drag: (Grab & { pointer: number; pressed: Point; from: Point; moved: boolean }) | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly views: () => PlaneView[],
  ) {
    element.querySelector("button")?.before(...this.buttons);
    // In the capture phase, so that a press on the region does not also pan or turn the view.
    element.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    onPointerMove(element, (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", (event) => this.release(event));
    for (const [number, button] of this.buttons.entries()) {
      button.addEventListener("keydown", (event) => this.arrow(event, number));
    }
  }

  /** Draws the handles, in the element's pixels. */
  draw(pen: Pen, view: PlaneView): void {
    const region = editableRegion();
    if (!region || this.drag?.moved) return;
    for (const { at } of handlesIn(region, view)) {
      if (view.shows(at)) drawHandle(pen, handlePixel(view, at), region.shape === "half" && !view.ends);
    }
  }

  placeButtons(): void {
    const [region, [view]] = [editableRegion(), this.views()];
    if (region && store.lastEdit.dragging) return;
    const handles = region && view ? this.keyHandles(region, view) : [];
    for (const [number, button] of this.buttons.entries()) {
      const at = handles[number]?.at;
      // The keyboard may push a handle out of view, and must be able to bring it back.
      show(button, Boolean(at && (view?.shows(at) || button === document.activeElement)));
      if (!at || !view) continue;
      const [[x, y], [left, right, top, bottom]] = [handlePixel(view, at), view.frame];
      button.style.translate = `${clamp(x, left, right)}px ${clamp(y, top, bottom)}px`;
    }
  }

  /** The button that moves the region is on the edge, as far as it can be from the handles and the start. */
  private keyHandles(region: Region, view: PlaneView): (Handle | undefined)[] {
    const handles = handlesIn(region, view);
    if (view.ends) return [undefined, ...handles];
    const others = [store.start, ...handles.map(({ at }) => at)];
    const [left, right, bottom, top] = view.box;
    let best = { room: -1, at: others[1] as Point };
    for (const at of edgePoints(region, view)) {
      const margin = 2 * Math.min(at[0] - left, right - at[0], at[1] - bottom, top - at[1]);
      const room = Math.min(margin, ...others.map((other) => distance(at, other)));
      if (room > best.room && view.shows(at)) best = { room, at };
    }
    return [mover(region, best.at), ...handles];
  }

  private pixelOf(event: PointerEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private grabAt(event: PointerEvent): Grab | undefined {
    const [region, pixel] = [editableRegion(), this.pixelOf(event)];
    const view = region && this.views().find(({ frame }) => holds(frame, pixel));
    if (!region || !view || (event.target as Element).matches("button:not(.region-handle)")) return undefined;
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    const away = (point: Point): number => distance(view.pixel(point), pixel);
    if (away(store.start) < reach.start) return undefined;
    const end = view.ends?.(region).find(({ at }) => Math.abs(view.pixel(at)[0] - pixel[0]) < reach.handle);
    if (view.ends) return end && { view, region, handle: end, cursor: "ew-resize" };
    const [handle] = handlesOf(region, view.box).sort((a, b) => away(a.at) - away(b.at));
    if (handle && away(handle.at) < reach.handle && view.shows(handle.at)) {
      return { view, region, handle, cursor: "grab" };
    }
    const at = edgePoints(region, view).find((point) => away(point) < reach.edge && view.shows(point));
    return at && { view, region, handle: mover(region, at), cursor: "move" };
  }

  private press(event: PointerEvent): void {
    // A second finger does nothing during a drag.
    if (this.drag) event.stopPropagation();
    const grab = event.button === 0 && event.isPrimary ? this.grabAt(event) : undefined;
    if (!grab) return;
    event.stopPropagation();
    this.element.setPointerCapture(event.pointerId);
    const pressed = this.pixelOf(event);
    const from = grab.view.pointAt(pressed) ?? grab.handle.at;
    this.drag = { ...grab, pointer: event.pointerId, pressed, from, moved: false };
  }

  private move(event: PointerEvent): void {
    const { drag } = this;
    if (!drag && !event.buttons) this.element.style.cursor = this.grabAt(event)?.cursor ?? "";
    if (drag?.pointer !== event.pointerId) return;
    const [[x, y], [left, right, top, bottom]] = [this.pixelOf(event), drag.view.frame];
    drag.moved ||= distance([x, y], drag.pressed) > TAP_SLOP;
    const to = drag.view.pointAt([clamp(x, left, right), clamp(y, top, bottom)]);
    if (drag.moved && to) write(drag, [to[0] - drag.from[0], to[1] - drag.from[1]], { dragging: true });
  }

  private release(event: PointerEvent): void {
    const { drag } = this;
    if (drag?.pointer !== event.pointerId) return;
    this.drag = undefined;
    // A tap puts the start there, as anywhere else on the plot.
    if (event.type === "pointerup" && !drag.moved && drag.cursor !== "grab")
      setStart(drag.from, drag.view.pixelSize, {});
    store.settle();
  }

  private arrow(event: KeyboardEvent, number: number): void {
    const [direction, region, [view]] = [ARROWS[event.key], editableRegion(), this.views()];
    const handle = region && view && this.keyHandles(region, view)[number];
    if (!direction || !region || !view || !handle || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const far = (event.shiftKey ? 40 : 6) * view.pixelSize;
    write({ view, region, handle }, [direction[0] * far, direction[1] * far], { gesture: "region" });
  }
}
