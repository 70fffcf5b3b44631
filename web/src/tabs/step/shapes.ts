// What a search, a model or a region adds to a step on the plot.
import type { Pen } from "../../core/canvas";
import { clamp } from "../../core/format";
import type { Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import { drawDot, drawLine, nameOf, trace } from "./strokes";
import type { Tags } from "./tags";

/** Pixels are held this near, since dashing a longer line is slow. */
const FARTHEST = 20_000;

export function drawContour(
  pen: Pen,
  part: string,
  look: number,
  pieces: Point[][],
  pixel: (at: Point) => Point,
): void {
  trace(pen, part, look, () => {
    for (const piece of pieces) {
      for (const [i, point] of piece.entries()) pen[i ? "lineTo" : "moveTo"](...pixel(point));
    }
  });
}

/** Shortens the line from one pixel to another, keeping its direction. */
function within([x, y]: Point, to: Point): Point {
  const share = clamp(FARTHEST / Math.hypot(to[0] - x, to[1] - y), 0, 1);
  return [x + (to[0] - x) * share, y + (to[1] - y) * share];
}

export function drawShapes(
  pen: Pen,
  report: inspect.Report,
  look: number,
  pixel: (at: Point) => Point,
  tags: Tags,
): void {
  const { from, next, ray, model, taylor, radius, tried, corner, unprojected } = report;
  const origin = pixel(from);
  if (taylor && (model || radius)) drawContour(pen, "curvature", look, taylor.second, pixel);
  if (model) drawContour(pen, "believed", look, model, pixel);
  if (ray) {
    const longest = ray.trials.reduce((a, b) => (b.length > a.length ? b : a));
    drawLine(pen, "guide", look, origin, within(origin, pixel(longest.at)));
    for (const trial of ray.trials) drawDot(pen, pixel(trial.at));
  }
  if (radius && tried) {
    const reach = Math.min(FARTHEST, Math.abs(pixel([from[0] + radius, from[1]])[0] - origin[0]));
    trace(pen, "trusted", look, () => pen.arc(...origin, reach, 0, 2 * Math.PI));
    drawDot(pen, pixel(tried));
  }
  if (corner) {
    drawLine(pen, "corner", look, origin, within(origin, pixel(corner)));
    drawDot(pen, pixel(corner));
    tags.add(nameOf("corner"), pixel(corner));
  }
  if (unprojected && next) {
    const [outside, edge] = [within(pixel(next), pixel(unprojected)), pixel(next)];
    drawLine(pen, "projection", look, outside, edge);
    tags.avoid(outside, edge);
    tags.add(nameOf("projection"), [(outside[0] + edge[0]) / 2, (outside[1] + edge[1]) / 2]);
  }
}
