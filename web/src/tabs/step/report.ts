import type { inspect } from "../../core/protocol";

/** Reports whether a step has things of its own on the plot, which are drawn at their true size. */
export function hasShapes({ ray, radius, corner, unprojected }: inspect.Report): boolean {
  return Boolean(ray ?? radius ?? corner ?? unprojected);
}

/** Returns the keys of the legend that a step has something to show for. */
export function partsOf(report: inspect.Report): string[] {
  const { arrows, scale, lookAhead, ray, radius, corner, model, unprojected } = report;
  if (!arrows) return [];
  const { carried, pushed, descent } = arrows;
  const turned = Math.hypot(descent[0] - pushed[0], descent[1] - pushed[1]) > 1e-6 * Math.hypot(...pushed);
  // These choose the step as a whole, so it has no parts.
  const whole = Boolean(ray ?? radius ?? corner ?? model);
  const shown = {
    carried: carried.some(Boolean),
    pushed: !whole,
    step: true,
    descent: turned,
    scale: !whole && scale && scale[0] !== scale[1],
    ahead: lookAhead,
    trials: ray,
    believed: model,
    curvature: model ?? radius,
    trusted: radius,
    corner,
    projection: unprojected,
  };
  return Object.entries(shown).flatMap(([key, wanted]) => (wanted ? [key] : []));
}
