import type { Box, Point } from "./link";

export function centreOf(box: Box): Point {
  return [(box[0] + box[1]) / 2, (box[2] + box[3]) / 2];
}

/** Math.hypot is several times slower. */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}
