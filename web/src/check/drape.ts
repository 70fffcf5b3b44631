// The student's path in the 3D view.
import type { Pen } from "../core/canvas";
import type { Point } from "../core/link";
import type { Projection } from "../view3d/projection";
import { drawDashed } from "./overlay";
import { checked } from "./shown";

/** Each step is laid on the surface in this many pieces. */
const PIECES = 8;

export function drapeChecked(pen: Pen, projection: Projection): void {
  const { answer } = checked;
  if (!answer) return;
  const { field } = projection;
  const pixel = (point: Point): Point | undefined =>
    field.holds(point) ? projection.pixel(field.spotOf(point)) : undefined;
  const points = answer.points.map(([, x = 0, y = 0]): Point => [x, y]);
  const pixels = points.flatMap(([x, y], i) => {
    const [fromX, fromY] = points[i - 1] ?? [x, y];
    return Array.from({ length: PIECES }, (_, piece) => {
      const share = (piece + 1) / PIECES;
      return pixel([fromX + (x - fromX) * share, fromY + (y - fromY) * share]);
    });
  });
  drawDashed(pen, projection, pixels, answer.got && pixel(answer.got));
}
