// The region in the 3D view. The shader draws its edge and its shade, so that hills hide them.

import { centreOf } from "../core/plane";
import type { PlaneView } from "../region/drawing";
import type { Region } from "../region/geometry";
import type { HeightField } from "./height-field";
import type { Projection } from "./projection";

/** The shader's numbers for the shapes. 0 is none. */
export const SHAPES: Record<string, number> = { disc: 1, diamond: 2, box: 3, half: 4 };

/** Lengths are measured from the middle of the box, since the shader has few digits. */
export function regionUniforms(region: Region | undefined, { box, reach }: HeightField): Record<string, unknown> {
  const [x, y] = centreOf(box);
  const [a = 0, b = 0, c = 0, d = 0] = region?.numbers ?? [];
  const unit = box[1] - box[0];
  let numbers = [a - x, b - y, c, 0].map((length) => length / unit);
  if (region?.shape === "box") numbers = [a - x, b - x, c - y, d - y].map((length) => length / unit);
  if (region?.shape === "half") numbers = [a, b, (c - a * x - b * y) / unit, 0].map((n) => n / Math.hypot(a, b));
  return {
    regionShape: SHAPES[region?.shape ?? ""] ?? 0,
    regionNumbers: numbers,
    toPlane: [1 / (2 * reach[0]), (box[3] - box[2]) / unit / (2 * reach[1])],
  };
}

export function viewOf(projection: Projection): PlaneView {
  const { field, width, height, scale } = projection;
  return {
    box: field.box,
    frame: [0, width, 0, height],
    pixelSize: (field.box[1] - field.box[0]) / (2 * field.reach[0] * scale),
    pixel: (point) => projection.pixel(field.spotOf(point)),
    pointAt(pixel) {
      const spot = projection.pick(pixel);
      return spot && field.pointOf(spot);
    },
    shows: (point) => field.holds(point) && projection.sees(field.spotOf(point)),
  };
}
