import { embedded } from "../core/boot";
import { onAction } from "../core/dom";
import { clamp } from "../core/format";
import { debounced } from "../core/frame";
import type { Point } from "../core/link";
import { onPointerMove } from "../core/pointer";
import { type Edit, store } from "../core/store";
import { ARROWS, capture, centreAndSpread, TAP_SLOP, tools, wheelZoom } from "../plot/gestures";
import { setStart } from "../plot/viewport";
import { type Camera, readCamera, writeCamera } from "./camera";
import type { Spot } from "./height-field";
import type { Projection } from "./projection";

const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 6;
const DEGREES_PER_CLICK = 45;

/** Moves the camera and the start by mouse, touch and keys. Until there is a projection, the view is empty and inert. */
export class Orbit {
  private readonly fingers = new Map<number, Point>();
  private gesture: { camera: Camera; from: Point; spread: number; grip?: Point; moved: boolean } | undefined;
  private readonly settleWheel = debounced(150, () => store.settle());

  constructor(
    private readonly view: HTMLElement,
    private readonly handle: HTMLElement,
    private readonly currentProjection: () => Projection | undefined,
  ) {
    const withProjection =
      <E>(act: (event: E, projection: Projection) => void) =>
      (event: E): void => {
        const projection = currentProjection();
        if (projection) act.call(this, event, projection);
      };
    view.addEventListener("pointerdown", withProjection(this.press));
    onPointerMove(view, withProjection(this.move));
    view.addEventListener("pointerup", (event) => this.release(event));
    view.addEventListener("pointercancel", (event) => this.release(event));
    view.addEventListener("wheel", withProjection(this.wheel), { passive: false });
    view.addEventListener("keydown", withProjection(this.arrow));
    // The browser would take two fingers for scrolling the host page too.
    view.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
      passive: false,
    });
    onAction({
      turn: withProjection((_, projection) =>
        nudge(cameraOf(projection), [DEGREES_PER_CLICK, 0], 1, { gesture: "orbit" }),
      ),
    });
    tools.zoom3D = withProjection((factor: number, projection) =>
      nudge(cameraOf(projection), [0, 0], factor, { gesture: "zoom" }),
    );
  }

  private pixelOf(event: MouseEvent): Point {
    const { left, top } = this.view.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private press(event: PointerEvent, projection: Projection): void {
    if (event.button !== 0) return;
    const pixel = this.pixelOf(event);
    this.view.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, pixel);
    this.gesture = { camera: cameraOf(projection), ...centreAndSpread(this.fingers), moved: this.fingers.size > 1 };
    if (event.target !== this.handle || this.fingers.size > 1 || capture.tap) return;
    const [x, y] = projection.pixel(projection.field.spotOf(store.start));
    this.gesture.grip = [x - pixel[0], y - pixel[1]];
  }

  private move(event: PointerEvent, projection: Projection): void {
    const { gesture, fingers } = this;
    if (!gesture || !fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, this.pixelOf(event));
    const { camera, from, grip } = gesture;
    const { from: at, spread } = centreAndSpread(this.fingers);
    gesture.moved ||= Math.hypot(at[0] - from[0], at[1] - from[1]) > (grip ? 0 : TAP_SLOP);
    if (!gesture.moved) return;
    if (grip) {
      moveStart(projection, projection.pick([at[0] + grip[0], at[1] + grip[1]]), { dragging: true });
    } else if (!(embedded && event.pointerType === "touch" && fingers.size === 1)) {
      const swing: Point = [(at[0] - from[0]) * DEGREES_PER_PIXEL, (at[1] - from[1]) * DEGREES_PER_PIXEL];
      nudge(camera, swing, spread / gesture.spread, { dragging: true });
    }
  }

  private release(event: PointerEvent): void {
    const { gesture, fingers } = this;
    if (!gesture || !fingers.has(event.pointerId)) return;
    const projection = this.currentProjection();
    const tapped =
      !gesture.moved && !gesture.grip && event.type === "pointerup" ? projection?.pick(gesture.from) : undefined;
    if (projection && tapped) {
      if (capture.tap) capture.tap(projection.field.pointOf(tapped));
      else moveStart(projection, tapped, {});
    }
    this.gesture = undefined;
    fingers.clear();
    store.settle();
  }

  private wheel(event: WheelEvent, projection: Projection): void {
    const factor = wheelZoom(event);
    if (!factor) return;
    event.preventDefault();
    nudge(cameraOf(projection), [0, 0], factor, { dragging: true, gesture: "zoom" });
    this.settleWheel();
  }

  private arrow(event: KeyboardEvent, projection: Projection): void {
    const direction = ARROWS[event.key];
    // As on the flat plot, plain arrows step through the race.
    if (!direction || (event.target !== this.handle && !event.shiftKey)) return;
    event.preventDefault();
    const [across, up] = direction;
    if (event.target !== this.handle) {
      nudge(cameraOf(projection), [across * DEGREES_PER_KEY, -up * DEGREES_PER_KEY], 1, { gesture: "orbit" });
    } else if (!capture.tap) {
      const { field, right } = projection;
      const far = (event.shiftKey ? 40 : 6) / projection.scale;
      const [x, y] = field.spotOf(store.start);
      const [reachX, reachY] = field.reach;
      const movedX = clamp(x + far * (across * right[0] - up * right[1]), -reachX, reachX);
      const movedY = clamp(y + far * (across * right[1] + up * right[0]), -reachY, reachY);
      moveStart(projection, [movedX, movedY, 0], { gesture: "start" });
    }
  }
}

/** The link is ahead of the projection until the next frame. */
function cameraOf(projection: Projection): Camera {
  return readCamera(store.link) ?? projection.camera;
}

/** Swings the block's near side to the right and down by some degrees, and magnifies it. */
function nudge({ turn, tilt, zoom }: Camera, [right, down]: Point, factor: number, how: Edit): void {
  store.edit((link) => writeCamera(link, { turn: turn - right, tilt: tilt + down, zoom: zoom * factor }), how);
}

function moveStart({ field, scale }: Projection, spot: Spot | undefined, how: Edit): void {
  const [left, right, bottom, top] = field.box;
  if (spot) setStart(field.pointOf(spot), Math.min(right - left, top - bottom) / 2 / scale, how);
}
