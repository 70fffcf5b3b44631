import type { Point } from "../../core/link";
import type { Path } from "../../net/frames";
import type { Panel } from "../panel";
import { Trail } from "../trail";

/** Hops are about this share of their length high, and no higher than this many pixels. Figures use the same. */
const RISE = 0.16;
const HIGHEST = 36;
/** Each of three runs in turn hops higher, so that runs which take the same step can be told apart. */
const TIERS = [1, 1.5, 2];
/** A hop shorter than this many pixels is straight. So are all past the first few hundred, which are a tangle anyway. */
const SHORTEST = 5;
const MOST_ARCS = 300;

/** A run on a curve: an arc from each iterate to the next, which a straight line would hide along the curve. */
export class Hops extends Trail {
  constructor(path: Path, panel: Panel, run: number) {
    super(path, panel, 0);
    const straight = this.line.splice(0);
    const tier = TIERS[run % TIERS.length] ?? 1;
    for (let i = 0, arcs = 0; i < straight.length; i += 4) {
      const end = straight.slice(i, i + 4);
      if (!end[3] && arcs < MOST_ARCS && this.addArc(straight.slice(i - 4, i), end, tier)) arcs++;
      this.line.push(...end);
    }
  }

  /** Adds the points between two of the line's, at times between theirs. */
  private addArc([x0 = 0, y0 = 0, t0 = 0]: number[], [x1 = 0, y1 = 0, t1 = 0]: number[], tier: number): boolean {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const length = Math.hypot(dx, dy);
    if (length < SHORTEST) return false;
    // The arc bulges along the normal that points up.
    const rise = tier * Math.min(RISE, HIGHEST / length) * (dx < 0 ? -1 : 1);
    const sides = 2 + Math.ceil(Math.sqrt(length));
    for (let side = 1; side < sides; side++) {
      const share = side / sides;
      const bulge = 4 * share * (1 - share) * rise;
      this.line.push(x0 + share * dx + bulge * dy, y0 + share * dy - bulge * dx, t0 + share * (t1 - t0), 0);
    }
    return true;
  }

  /** Between steps the run is on its arc. */
  override head(time: number): Point {
    const { line } = this;
    let i = 0;
    while (i < line.length && (line[i + 2] as number) < time) i += 4;
    if (Number.isInteger(time) || i === 0 || i === line.length || line[i + 3]) return super.head(time);
    const [x0 = 0, y0 = 0, t0 = 0, , x1 = 0, y1 = 0, t1 = 0] = line.slice(i - 4, i + 3);
    const share = (time - t0) / (t1 - t0);
    // A piece that gathers several short moves is not travelled at an even pace.
    return t1 - t0 > 1 ? super.head(time) : [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  }
}
