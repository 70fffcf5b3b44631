import type { inspect } from "../../core/protocol";

/** Returns the keys of the legend that a step has something to show for. */
export function partsOf({ arrows, scale, lookAhead }: inspect.Report): string[] {
  if (!arrows) return [];
  const { carried, pushed, descent } = arrows;
  const turned = Math.hypot(descent[0] - pushed[0], descent[1] - pushed[1]) > 1e-6 * Math.hypot(...pushed);
  const shown = {
    carried: carried.some(Boolean),
    pushed: true,
    step: true,
    descent: turned,
    scale: scale && scale[0] !== scale[1],
    ahead: lookAhead,
  };
  return Object.entries(shown).flatMap(([key, wanted]) => (wanted ? [key] : []));
}
