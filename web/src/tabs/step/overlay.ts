// A step on the plot: arrows that add up, and the Taylor models.

import type { Pen } from "../../core/canvas";
import { brief, round } from "../../core/format";
import type { Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import { colour, weight } from "../../core/theme";
import type { Panel } from "../../plot/panel";
import { drawOnCurve, onCurve } from "./curve";
import { hasShapes, partsOf } from "./report";
import { drawContour, drawShapes } from "./shapes";
import { drawLine, drawLookAhead, drawScale, nameOf } from "./strokes";
import { Tags } from "./tags";

/** Returns how many times an arrow can grow before its tip nears the panel's edge. */
function room(panel: Panel, from: Point, [x, y]: Point): number {
  const [left, right, bottom, top] = panel.visible;
  const across = Math.abs(((x > 0 ? right : left) - from[0]) / x);
  const up = Math.abs(((y > 0 ? top : bottom) - from[1]) / y);
  return 0.85 * Math.min(across, up);
}

/** Returns the round factor that makes the arrows legible: 1 if they already are. */
export function magnification(report: inspect.Report, panel: Panel): number {
  return magnify(panel.curve ? onCurve(report) : report, panel);
}

function magnify(report: inspect.Report, panel: Panel): number {
  if (!report.arrows || hasShapes(report)) return 1;
  const { from } = report;
  const { carried, pushed, step } = report.arrows;
  const longest = panel.scale * Math.max(...[carried, pushed, step].map((arrow) => Math.hypot(...arrow)));
  const side = Math.min(panel.width, panel.height);
  const ideal = Math.min(0.45 * side, 200 * weight()) / longest;
  // On a curve an arrow of true length also shows where the step lands.
  if (panel.curve && longest > 14 * weight()) return 1;
  if (!Number.isFinite(ideal) || ideal === 0 || (ideal < 2.5 && longest < side)) return 1;
  const most = Math.max(ideal / 3, Math.min(ideal, room(panel, from, carried), room(panel, from, step)) || 0);
  const decade = 10 ** Math.floor(Math.log10(most));
  const times = round(decade * ([5, 3, 2].find((multiple) => multiple * decade <= most) ?? 1), 1);
  return ideal > 1 ? Math.max(1, times) : times;
}

function drawArrows(
  pen: Pen,
  panel: Panel,
  report: inspect.Report,
  arrows: inspect.Arrows,
  look: number,
  tags: Tags,
): void {
  const { from, scale, lookAhead } = report;
  const parts = partsOf(report);
  const times = magnify(report, panel);
  const origin: Point = [panel.x(from[0]), panel.y(from[1])];
  const moved = ([x, y]: Point, by: Point): Point => [x + by[0] * times * panel.scale, y - by[1] * times * panel.scale];
  const joint = moved(origin, arrows.carried);
  const arrow = (
    part: keyof inspect.Arrows,
    tail: Point,
    labelAt: number,
    label = nameOf(part),
    fill?: string,
  ): void => {
    if (!parts.includes(part)) return;
    const [x, y] = arrows[part];
    drawLine(pen, part, look, tail, moved(tail, [x, y]));
    tags.avoid(tail, moved(tail, [x, y]));
    tags.add(label, moved(tail, [x * labelAt, y * labelAt]), fill);
  };
  if (scale && parts.includes("scale")) drawScale(pen, joint, scale, Math.min(22 * weight(), panel.height / 12));
  arrow("step", origin, 0.6, nameOf("step") + (times === 1 ? "" : ` ×${brief(times)}`), colour(look));
  arrow("carried", origin, 0.4);
  arrow("pushed", joint, 0.6);
  arrow("descent", joint, 1);
  if (lookAhead) {
    const magnified = moved(origin, [lookAhead[0] - from[0], lookAhead[1] - from[1]]);
    const inSight = magnified[0] > 0 && magnified[0] < panel.width && magnified[1] > 0 && magnified[1] < panel.height;
    const at: Point = inSight ? magnified : [panel.x(lookAhead[0]), panel.y(lookAhead[1])];
    drawLookAhead(pen, at);
    tags.add(nameOf("ahead"), at);
  }
}

/** Draws each model's contour through the point, and the Hessian's axes. */
function drawTaylor(pen: Pen, panel: Panel, from: Point, taylor: inspect.Taylor, tags: Tags): void {
  const pixel = ([x, y]: Point): Point => [panel.x(x), panel.y(y)];
  const [x, y] = pixel(from);
  const reach = Math.min(60 * weight(), panel.height / 6);
  for (const part of ["first", "second"] as const) drawContour(pen, part, 0, taylor[part], pixel);
  for (const [i, [alongX, alongY]] of taylor.axes.entries()) {
    const end = (side: number): Point => [x + side * alongX * reach, y - side * alongY * reach];
    drawLine(pen, "axes", 0, end(-1), end(1));
    tags.avoid(end(-1), end(1));
    tags.add(i ? "λ₂" : "λ₁", end(1));
  }
  if (!taylor.centre) return;
  const [centreX, centreY] = pixel(taylor.centre);
  const arm = 4.5 * weight();
  for (const slope of [arm, -arm]) {
    drawLine(pen, "second", 0, [centreX - arm, centreY - slope], [centreX + arm, centreY + slope]);
  }
}

export function drawStep(pen: Pen, panel: Panel, report: inspect.Report, look: number, withTaylor: boolean): void {
  // Far from the plot nothing would show, and dashing a line that long is slow.
  const seen = panel.curve ? onCurve(report) : report;
  const [x, y] = [panel.x(seen.from[0]), panel.y(seen.from[1])];
  if (Math.hypot(x, y) > 10 * (panel.width + panel.height)) return;
  const tags = new Tags();
  if (panel.curve) drawOnCurve(pen, panel, report, look, magnify(seen, panel) === 1, tags);
  else if (withTaylor && report.taylor) drawTaylor(pen, panel, report.from, report.taylor, tags);
  if (seen.arrows) drawArrows(pen, panel, seen, seen.arrows, look, tags);
  if (!panel.curve) drawShapes(pen, report, look, (point) => panel.pixel(point), tags);
  tags.draw(pen, panel);
}
