import type { Point } from "../core/link";
import { distance } from "../core/plane";
import { Path } from "../net/frames";
import { Panel } from "../plot/panel";
import { Trail } from "../plot/trail";
import type { HeightField, Spot } from "./height-field";
import type { Projection } from "./projection";

/** A step is laid on the surface in pieces this many pixels long, or longer if that would make too many. */
const PIECE = 3;
const MOST_PIECES = 3000;
/** At most this many pieces in a row take their visibility from their neighbours. */
const UNTESTED = 3;
/** Steps closer together than this, in pixels, get no dot. */
const DOT_GAP = 7;
const MOST_DOTS = 300;
/** The most pixels along a plan's side. Thinning takes memory in proportion to its square. */
const LARGEST_PLAN = 4096;

/** The height field from straight above, about as large as it is on screen, where the flat plot's thinning applies. */
class Plan extends Panel {
  constructor(
    readonly field: HeightField,
    readonly size: number,
  ) {
    super(0, 0, size, size, field.box, []);
  }

  override x(x: number): number {
    return ((this.field.x(x) + 1) * this.size) / 2;
  }

  override y(y: number): number {
    return ((this.field.y(y) + 1) * this.size) / 2;
  }
}

/** A point of a path on the surface. */
interface Bead {
  spot: Spot;
  time: number;
  /** The line breaks before it. */
  lifted: boolean;
  /** It is a step's own end, and not a point along the way. */
  isStep: boolean;
}

/** Thins a path, and then cuts each move into pieces that follow the surface. The line breaks where there is none. */
function layDown(path: Path, plan: Plan): Bead[] {
  const { field, size } = plan;
  const { line } = new Trail(path, plan, 0); // Each step keeps its own time and dot.
  const at = (i: number): number => line[i] as number;
  const lengthTo = (i: number): number => (at(i + 3) ? 0 : Math.hypot(at(i) - at(i - 4), at(i + 1) - at(i - 3)));
  let ink = 0;
  for (let i = 0; i < line.length; i += 4) ink += lengthTo(i);
  const piece = Math.max(PIECE, ink / MOST_PIECES);
  const beads: Bead[] = [];
  let lifted = true;
  for (let i = 0; i < line.length; i += 4) {
    lifted ||= at(i + 3) === 1;
    const from = at(i + 3) ? i : i - 4;
    const [firstStep, lastStep] = [at(from + 2), at(i + 2)];
    // The trail's ends may be cut short, so time is measured along the whole move.
    const [startX, startY] = [plan.x(path.x(firstStep)), plan.y(path.y(firstStep))];
    const whole = Math.hypot(plan.x(path.x(lastStep)) - startX, plan.y(path.y(lastStep)) - startY) || 1;
    const pieces = Math.max(1, Math.ceil(lengthTo(i) / piece));
    for (let k = 1; k <= pieces; k++) {
      const planX = at(from) + ((at(i) - at(from)) * k) / pieces;
      const planY = at(from + 1) + ((at(i + 1) - at(from + 1)) * k) / pieces;
      const [x, y] = [(2 * planX) / size - 1, (2 * planY) / size - 1];
      const z = field.covers(x, y) ? field.z(x, y) : 0;
      if (z) {
        const share = Math.min(1, Math.hypot(planX - startX, planY - startY) / whole);
        const time = k === pieces ? lastStep : firstStep + (lastStep - firstStep) * share;
        beads.push({ spot: [x, y, z], time, lifted, isStep: k === pieces });
      }
      lifted = !z;
    }
  }
  return beads;
}

/** Returns whether each bead is in sight. The test is costly, so beads between two near ones that agree go untested. */
function sightOf(beads: Bead[], projection: Projection): boolean[] {
  const sight: boolean[] = [];
  const sees = (i: number): boolean => projection.sees((beads[i] as Bead).spot);
  while (sight.length < beads.length) {
    const first = sight.length;
    let last = first;
    while (last < first + UNTESTED && !beads[last]?.lifted && beads[last + 1]?.lifted === false) last++;
    const seen = sees(last);
    for (let i = first; i < last; i++) sight.push(seen === sight[first - 1] ? seen : sees(i));
    sight.push(seen);
  }
  return sight;
}

/** A line, split into what is in sight and what is behind a hill. */
export interface Strokes {
  seen: Path2D;
  hidden: Path2D;
}

/** A path lying on the surface, as one projection shows it. */
export class Drape {
  /** Steps in sight that are far enough apart to show the run's speed. */
  readonly dots: { pixel: Point; time: number }[] = [];
  /** The path in the canvas's pixels. */
  readonly onScreen: Path = new Path();
  readonly whole: Strokes;
  /** Its length in pixels. */
  readonly ink: number = 0;
  private readonly points: { pixel: Point; time: number; lifted: boolean; seen: boolean }[] = [];

  constructor(
    private readonly beads: Bead[],
    projection: Projection,
  ) {
    const { points, dots, onScreen } = this;
    let lastStep: Point = [0, 0];
    onScreen.points = new Float64Array(3 * beads.length);
    const sight = sightOf(beads, projection);
    for (const { spot, time, lifted, isStep } of beads) {
      const pixel = projection.pixel(spot);
      const at = onScreen.count++;
      const seen = sight[at] as boolean;
      if (!lifted) this.ink += distance(pixel, points[at - 1]?.pixel ?? pixel);
      points.push({ pixel, time, lifted, seen });
      onScreen.points[3 * at] = pixel[0];
      onScreen.points[3 * at + 1] = pixel[1];
      if (!isStep) continue;
      if (seen && distance(pixel, lastStep) > DOT_GAP && dots.length < MOST_DOTS) dots.push({ pixel, time });
      lastStep = pixel;
    }
    this.whole = this.upTo(Number.POSITIVE_INFINITY);
  }

  /** Returns the last surface that the run has touched by a time. */
  lastTouched(time: number): Spot | undefined {
    return this.beads.findLast((bead) => bead.time <= time)?.spot;
  }

  upTo(time: number): Strokes {
    const strokes = { seen: new Path2D(), hidden: new Path2D() };
    let open: Path2D | undefined;
    let from: Point = [0, 0];
    for (const point of this.points) {
      if (point.time > time) break;
      const stroke = point.lifted ? undefined : point.seen ? strokes.seen : strokes.hidden;
      if (stroke !== open) stroke?.moveTo(from[0], from[1]);
      stroke?.lineTo(point.pixel[0], point.pixel[1]);
      open = stroke;
      from = point.pixel;
    }
    return strokes;
  }
}

const drapes = new WeakMap<
  Path,
  { version: number; size: number; beads: Bead[]; projection: Projection; drape: Drape }
>();

export function drapeOf(path: Path, projection: Projection): Drape {
  const { version } = path;
  const known = drapes.get(path);
  if (known?.version === version && known.projection === projection) return known.drape;
  // The plan ignores turn and tilt and grows by doubling, so that moving the camera seldom thins a path again.
  const size = Math.min(
    LARGEST_PLAN,
    0.7 * Math.max(projection.width, projection.height) * 2 ** Math.round(Math.log2(projection.camera.zoom)),
  );
  const unchanged = known?.version === version && known.size === size && known.projection.field === projection.field;
  const beads = unchanged ? known.beads : layDown(path, new Plan(projection.field, size));
  const drape = new Drape(beads, projection);
  drapes.set(path, { version, size, beads, projection, drape });
  return drape;
}
