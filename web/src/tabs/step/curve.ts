// A step on a curve: the tangent, Newton's parabola, and the move along the variable.
import type { Pen } from "../../core/canvas";
import { clamp } from "../../core/format";
import type { Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import { store } from "../../core/store";
import { weight } from "../../core/theme";
import type { Panel } from "../../plot/panel";
import { partsOf } from "./report";
import { drawShapes } from "./shapes";
import { drawDot, drawLine, nameOf, trace } from "./strokes";
import type { Tags } from "./tags";

/** Newton's method and the trust region step by the parabola. For any other it is shown on request. */
function showsParabola({ taylor, radius }: inspect.Report): boolean {
  const isNewton = store.scene?.link.methods[store.focused?.index ?? 0] === "newton";
  return Boolean(taylor) && (isNewton || Boolean(radius) || store.link.get("taylor") === "1");
}

/** Returns a report in a curve's coordinates: its points are the variable and J, and its arrows are level. */
export function onCurve(report: inspect.Report): inspect.Report {
  const { from, loss = 0, arrows, lookAhead, scale: _, ...rest } = report;
  const level = (arrow: Point): Point => [arrow[store.axis], 0];
  return {
    ...rest,
    from: [from[store.axis], loss],
    ...(lookAhead && { lookAhead: [lookAhead[store.axis], loss] }),
    ...(arrows && {
      arrows: {
        carried: level(arrows.carried),
        pushed: level(arrows.pushed),
        step: level(arrows.step),
        descent: level(arrows.descent),
      },
    }),
  };
}

/** Returns the keys of the legend that a step on a curve has something to show for. */
export function curveParts(report: inspect.Report): string[] {
  const parts = partsOf(onCurve(report)).filter((part) => !["believed", "curvature"].includes(part));
  if (report.taylor) parts.push("tangent");
  if (showsParabola(report)) parts.push("parabola");
  return parts;
}

/** Draws a model across the panel, from its change in J at each offset, and labels it clear of the step. */
function drawModel(pen: Pen, panel: Panel, from: Point, part: string, change: (d: number) => number, tags: Tags): void {
  const count = 240;
  const points = Array.from({ length: count + 1 }, (_, i): Point => {
    const x = (panel.width * i) / count;
    return [x, panel.y(from[1] + change(panel.valuesAt(x, 0)[0] - from[0]))];
  });
  // Dashing a line far out of sight is slow.
  const near = points.filter(([, y]) => Math.abs(y - panel.height / 2) < 3 * panel.height);
  trace(pen, part, 0, () => {
    for (const [i, point] of near.entries()) {
      const joined = point[0] - (near[i - 1]?.[0] ?? -panel.width) < (1.5 * panel.width) / count;
      pen[joined ? "lineTo" : "moveTo"](...point);
    }
  });
  const inset = 40 * weight();
  const inSight = near.filter(([x, y]) => Math.min(x, y, panel.width - 2 * inset - x, panel.height - y) > inset);
  const wanted = (part === "tangent" ? 0.3 : 0.4) * Math.min(panel.width, panel.height);
  const astray = ([x, y]: Point): number => Math.abs(Math.hypot(x - panel.x(from[0]), y - panel.y(from[1])) - wanted);
  const [spot] = inSight.sort((a, b) => astray(a) - astray(b));
  if (spot) tags.add(nameOf(part), spot);
}

/** Draws all of a step but its arrows. `trueSize` says that those are not magnified. */
export function drawOnCurve(
  pen: Pen,
  panel: Panel,
  report: inspect.Report,
  look: number,
  trueSize: boolean,
  tags: Tags,
): void {
  const { taylor, model: _, radius, ray, ...flat } = report;
  const { next, nextLoss, tried } = report;
  const { from } = onCurve(report);
  const level = panel.y(from[1]);
  const near = ([x, y]: Point): Point => [clamp(x, -10, panel.width + 10), clamp(y, -10, panel.height + 10)];
  if (taylor) {
    const [slope, curvature] = [taylor.gradient[store.axis], taylor.hessian[store.axis][store.axis]];
    const parabola = (d: number): number => slope * d + (curvature * d * d) / 2;
    drawModel(pen, panel, from, "tangent", (d) => slope * d, tags);
    if (showsParabola(report)) {
      drawModel(pen, panel, from, "parabola", parabola, tags);
      const offset = -slope / curvature;
      const vertex: Point = [panel.x(from[0] + offset), panel.y(from[1] + parabola(offset))];
      if (vertex.every(Number.isFinite)) {
        drawLine(pen, "guide", look, near(vertex), near([vertex[0], level]));
        drawDot(pen, vertex);
      }
    }
  }
  if (next && nextLoss !== undefined && trueSize) {
    const landing = panel.pixel([...next, nextLoss]);
    drawLine(pen, "guide", look, near([landing[0], level]), near(landing));
    drawDot(pen, landing);
  }
  if (radius && tried) {
    const [left, right] = [near([panel.x(from[0] - radius), 0])[0], near([panel.x(from[0] + radius), 0])[0]];
    for (const x of [left, right]) drawLine(pen, "trusted", look, [x, 0], [x, panel.height]);
    drawDot(pen, panel.pixel(tried));
  }
  for (const trial of ray?.trials ?? []) drawDot(pen, panel.pixel(trial.at));
  drawShapes(pen, flat, look, (point) => panel.pixel(point), tags);
}
