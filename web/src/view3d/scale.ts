import { clamp, ticks } from "../core/format";

/** Keeps the difference of any two losses finite. */
const HUGE = 1e307;
/** A pole is cut off where it has this share of the area. */
const POLE_AREA = 0.02;
/** The logarithm is about linear over this lowest share of the area, or a narrow valley would be a jagged slit. */
const FLOOR_AREA = 0.05;
/** A constant loss is a slab of this thickness. */
const FLAT_SHARE = 0.1;

/** Turns a loss into a share of the relief's height, from 0 to 1. */
export class HeightScale {
  private readonly defined: boolean;
  private readonly low: number;
  private readonly span: number;
  /** Height follows log(1 + (J − low) / knee), which also suits negative losses. Absent on a linear scale. */
  private readonly knee: number | undefined;

  constructor(losses: Float64Array, side: number, logarithmic: boolean, floor: number | undefined) {
    const sorted = losses.filter((loss) => Math.abs(loss) < HUGE).sort();
    this.defined = sorted.length > 0;
    const quantile = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
    const [least, median, most] = [quantile(0), quantile(0.5), quantile(1)];
    const isPole = (loss: number): boolean => steepestDrop(losses, side, losses.indexOf(loss)) > (most - least) / 4;
    const hasBody = quantile(POLE_AREA) < quantile(1 - POLE_AREA);
    const high = hasBody && isPole(most) ? quantile(1 - POLE_AREA) : most;
    // A grid just misses the minimum, whose value belongs on the axis.
    if (floor !== undefined && Math.abs(least - floor) < (median - least) / 20) this.low = Math.min(least, floor);
    else this.low = hasBody && isPole(least) ? quantile(POLE_AREA) : least;
    this.span = high - this.low > 1e-14 * Math.abs(high) ? high - this.low : 0;
    // This knee puts the median halfway up: steep walls are tamed, and a saddle still looks like one.
    const middle = clamp((median - this.low) / this.span, 0, 0.4);
    const knee = Math.max((this.span * middle * middle) / (1 - 2 * middle), quantile(FLOOR_AREA) - this.low);
    this.knee = logarithmic ? (knee > 0 ? clamp(knee, this.span / HUGE, this.span) : this.span / 100) : undefined;
  }

  /** NaN stays NaN. */
  share(loss: number): number {
    const { low, span, knee } = this;
    if (!span) return Number.isNaN(loss) ? loss : FLAT_SHARE;
    const above = clamp(loss - low, 0, span);
    return knee ? Math.log1p(above / knee) / Math.log1p(span / knee) : above / span;
  }

  /** Returns about `count` round losses, evenly spread up the axis. */
  ticks(count: number): number[] {
    const { low, span, knee } = this;
    if (!span) return this.defined ? [low] : [];
    if (!knee || knee > span / 4) return ticks(low, low + span, count + 1);
    const lossAt = (share: number): number => low + knee * Math.expm1(clamp(share, 0, 1) * Math.log1p(span / knee));
    return Array.from({ length: count + 1 }, (_, i) =>
      roundest(lossAt((i - 0.35) / count), lossAt((i + 0.35) / count)),
    ).flat();
  }
}

/** Returns how much a grid's value differs from its neighbours', at most. */
function steepestDrop(losses: Float64Array, side: number, at: number): number {
  const column = at % side;
  const neighbours = [at - side, at + side, column > 0 ? at - 1 : at, column < side - 1 ? at + 1 : at];
  return Math.max(...neighbours.map((other) => Math.abs((losses[other] as number) - (losses[at] as number)) || 0));
}

/** Returns the number with the fewest digits between two ends, if they are far enough apart to have one. */
function roundest(from: number, to: number): number[] {
  for (let count = 1e-3; count < 4; count *= 1.5) {
    const found = ticks(from, to, count);
    if (found.length) return found.slice(0, 1);
  }
  return [];
}
