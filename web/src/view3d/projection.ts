import { clamp } from "../core/format";
import type { Point } from "../core/link";
import { weight } from "../core/theme";
import type { Camera } from "./camera";
import type { HeightField, Spot } from "./height-field";

/** From the eye to the middle of the floor. Far, so that perspective is gentle. */
const DISTANCE = 6.5;
/** A line of sight is tested at points this far apart. */
const STRIDE = 0.02;
/** The surface must rise this far over a line of sight to block it, so that a slope seen edge-on does not flicker. */
const GRAZE = 0.006;

/** A height field as one camera sees it: where each spot falls on the canvas, and whether it is in sight. */
export class Projection {
  /** Unit vectors in the model: to the right of the screen, up it, and out of it. */
  readonly right: Spot;
  readonly up: Spot;
  readonly out: Spot;
  readonly eye: Spot;
  /** The floor's corners, anticlockwise from the one of least x and y. */
  readonly corners: Spot[];
  /** The leftmost corner, where the axis of J stands. */
  readonly post: Spot;
  /** Pixels per unit of the model, at its middle. */
  readonly scale: number = 1;
  private readonly origin: Point = [0, 0];

  /** Zooming in closes on the focus. */
  constructor(
    readonly field: HeightField,
    readonly camera: Camera,
    readonly width: number,
    readonly height: number,
    focus: Spot,
  ) {
    const [turn, tilt] = [(camera.turn * Math.PI) / 180, (camera.tilt * Math.PI) / 180];
    const [x, y] = field.reach;
    this.right = [Math.cos(turn), Math.sin(turn), 0];
    this.up = [-Math.sin(turn) * Math.sin(tilt), Math.cos(turn) * Math.sin(tilt), Math.cos(tilt)];
    this.out = [Math.sin(turn) * Math.cos(tilt), -Math.cos(turn) * Math.cos(tilt), Math.sin(tilt)];
    this.eye = this.out.map((part) => part * DISTANCE) as Spot;
    this.corners = [
      [-x, -y, 0],
      [x, -y, 0],
      [x, y, 0],
      [-x, y, 0],
    ];
    this.post = this.corners.reduce((best, corner) => (this.pixel(corner)[0] < this.pixel(best)[0] ? corner : best));

    // So far the projection has unit scale about the origin. Fit what it sees inside margins that hold the axes' numbers.
    const postTop: Spot = [this.post[0], this.post[1], field.top + 0.06];
    const outline = [...field.samples(17), ...this.corners, postTop].map((spot) => this.pixel(spot));
    const [xs, ys] = [outline.map((pixel) => pixel[0]), outline.map((pixel) => pixel[1])];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const margin = (width < 500 ? 30 : 42) * weight();
    const underfoot = width < 500 ? 26 * weight() : 0; // A narrow view's own buttons would cover the numbers.
    const fit = Math.max(
      1,
      Math.min((width - 2.1 * margin) / (right - left), (height - underfoot - 1.3 * margin) / (bottom - top)),
    );
    const [focusX, focusY] = this.pixel(focus);
    const pull = Math.max(0, 1 - camera.zoom ** -1.5);
    this.scale = fit * camera.zoom;
    this.origin = [
      width / 2 + 0.2 * margin - this.scale * (((left + right) / 2) * (1 - pull) + focusX * pull),
      (height - underfoot) / 2 - 0.1 * margin - this.scale * (((top + bottom) / 2) * (1 - pull) + focusY * pull),
    ];
  }

  pixel(spot: Spot): Point {
    const scale = this.scale / (1 - dot(spot, this.out) / DISTANCE);
    return [this.origin[0] + scale * dot(spot, this.right), this.origin[1] - scale * dot(spot, this.up)];
  }

  /** The same projection for WebGL, column by column. */
  get matrix(): number[] {
    const { right, up, out, scale, width, height, origin } = this;
    const [x, y] = [(2 * origin[0]) / width - 1, 1 - (2 * origin[1]) / height];
    const columns = ([0, 1, 2] as const).flatMap((i) => {
      const w = -out[i] / DISTANCE;
      return [(2 * scale * right[i]) / width + x * w, (2 * scale * up[i]) / height + y * w, 2 * w, w];
    });
    return [...columns, x, y, 0, 1];
  }

  /** Reports whether no surface stands between a spot and the eye. */
  sees([x, y, z]: Spot): boolean {
    const { field, eye } = this;
    const stride = STRIDE / DISTANCE;
    const dx = (eye[0] - x) * stride;
    const dy = (eye[1] - y) * stride;
    const dz = (eye[2] - z) * stride;
    for (; z < field.top && field.covers(x, y); x += dx, y += dy, z += dz) {
      if (field.z(x, y) > z + GRAZE) return false;
    }
    return true;
  }

  /** Returns the surface that shows at a pixel. The block's sides are not surface. */
  pick([pixelX, pixelY]: Point): Spot | undefined {
    const { field, right, up, out } = this;
    const [across, above] = [(pixelX - this.origin[0]) / this.scale, (this.origin[1] - pixelY) / this.scale];
    const stride = clamp(0.5 / this.scale, 2e-4, 2e-3);
    let wasOver = false;
    for (let depth = 2; depth > -2; depth -= stride) {
      const along = (i: 0 | 1 | 2): number =>
        (across * right[i] + above * up[i]) * (1 - depth / DISTANCE) + depth * out[i];
      const spot: Spot = [along(0), along(1), along(2)];
      const over = field.covers(spot[0], spot[1]);
      if (over && spot[2] <= field.z(spot[0], spot[1])) return wasOver ? spot : undefined;
      wasOver = over;
    }
    return undefined;
  }
}

export function dot(a: Spot, b: Spot): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
