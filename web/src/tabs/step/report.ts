import type { Point } from "../../core/link";

/** An inspect.Report. */
export interface Report {
  step: number;
  status?: string;
  lines: { tex: string; x?: string; y?: string }[];
  from: Point;
  loss?: number;
  next?: Point;
  nextLoss?: number;
  lookAhead?: Point;
  scale?: Point;
  arrows?: Arrows;
  taylor?: Taylor;
  profile?: Profile;
}

export type Arrows = Record<"carried" | "pushed" | "step" | "descent", Point>;

export interface Taylor {
  eigenvalues: Point;
  axes: [Point, Point];
  centre?: Point;
  first: Point[][];
  second: Point[][];
}

export type Profile = { along: number[] } & Record<"loss" | "first" | "second", (number | null)[]>;

/** Returns the keys of the legend that a step has something to show for. */
export function partsOf({ arrows, scale, lookAhead }: Report): string[] {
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
