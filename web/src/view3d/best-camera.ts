import type { Point } from "../core/link";
import type { Camera } from "./camera";
import type { HeightField, Spot } from "./height-field";
import { Projection } from "./projection";

const TURNS = [-24, 24, -40, 40, -66, 66, -114, 114, -156, 156];
const TILTS = [28, 34, 40, 46, 52, 58, 64];

/** What a camera gains for each thing that makes a good picture. */
const WORTH = { area: 0.35, inSight: 1, ends: 0.25, minima: 0.3, lowTilt: 0.8, likeFlatPlot: 0.04 };
/** The tilt that best shows relief on a wide canvas. A narrow one has height to spare. */
const EASY_TILT = { wide: 30, narrow: 38 };

export interface Landmarks {
  start: Spot;
  /** Where a race is likely to end: the known minimum nearest its start, or failing that the start. */
  goal: Spot;
  minima: Spot[];
}

export function landmarksOf(field: HeightField, from: Point, known: Point[]): Landmarks {
  const start = field.spotOf(from);
  const distance = ([x, y]: Spot): number => Math.hypot(x - start[0], y - start[1]);
  const minima = known.filter((minimum) => field.holds(minimum)).map((minimum) => field.spotOf(minimum));
  minima.sort((a, b) => distance(a) - distance(b));
  return { start, goal: minima[0] ?? start, minima };
}

/** Returns the camera that best shows a race from a start to a goal, on a canvas of the given shape. */
export function bestCamera(
  field: HeightField,
  { start, goal, minima }: Landmarks,
  width: number,
  height: number,
): Camera {
  const middle = [(start[0] + goal[0]) / 2, (start[1] + goal[1]) / 2] as const;
  // Runs keep to low surface, between the two ends.
  const patches = field.samples(19).map((spot) => ({
    spot,
    interest: (field.top + 0.1 - spot[2]) * Math.exp(-2 * ((spot[0] - middle[0]) ** 2 + (spot[1] - middle[1]) ** 2)),
  }));
  const total = sum(patches.map(({ interest }) => interest));
  const easyTilt = width > 1.15 * height ? EASY_TILT.wide : EASY_TILT.narrow;
  const worthOf = (camera: Camera): number => {
    const projection = new Projection(field, camera, width, height, goal);
    const seen = patches.filter(({ spot }) => projection.sees(spot));
    // The root favours a view that flattens no part of the course.
    const spread = sum(seen.map(({ spot, interest }) => interest * Math.sqrt(areaOnScreen(projection, spot)))) / total;
    return (
      WORTH.area * 2 * Math.log(spread + 1e-9) +
      (WORTH.inSight * sum(seen.map(({ interest }) => interest))) / total +
      WORTH.ends * [start, goal].filter((spot) => projection.sees(spot)).length +
      (WORTH.minima * minima.filter((spot) => projection.sees(spot)).length) / Math.max(1, minima.length) -
      WORTH.lowTilt * ((camera.tilt - easyTilt) / 35) ** 2 -
      WORTH.likeFlatPlot * Math.abs(camera.turn / 90)
    );
  };
  const rated = TURNS.flatMap((turn) => TILTS.map((tilt) => ({ turn, tilt, zoom: 1 }))).map((camera) => ({
    camera,
    worth: worthOf(camera),
  }));
  return rated.reduce((best, other) => (other.worth > best.worth + 1e-3 ? other : best)).camera;
}

/** Returns how many pixels a small patch of surface covers. */
function areaOnScreen(projection: Projection, spot: Spot): number {
  const [x, y] = spot;
  const [dx, dy] = [x > 0 ? -0.02 : 0.02, y > 0 ? -0.02 : 0.02];
  const [u, v] = projection.pixel(spot);
  const [u1, v1] = projection.pixel([x + dx, y, projection.field.z(x + dx, y)]);
  const [u2, v2] = projection.pixel([x, y + dy, projection.field.z(x, y + dy)]);
  return Math.abs((u1 - u) * (v2 - v) - (u2 - u) * (v1 - v));
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
