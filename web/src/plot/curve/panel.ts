import { clamp } from "../../core/format";
import type { Box, Point } from "../../core/link";
import type { plan } from "../../core/protocol";
import { type Run, store } from "../../core/store";
import type { Path } from "../../net/frames";
import { Panel } from "../panel";
import type { Trail } from "../trail";
import { Hops } from "./hops";

/** Returns J by interpolation, or nothing where the curve has a gap or was not sampled. */
function lossAt({ box, pieces }: plan.Curve, value: number): number | undefined {
  const across = (value - box[0]) / (box[1] - box[0]);
  const piece = pieces.find((points) => across >= (points[0] as Point)[0] && across <= (points.at(-1) as Point)[0]);
  if (!piece) return undefined;
  const next = Math.max(
    1,
    piece.findIndex(([x]) => x >= across),
  );
  const [[x0, y0], [x1, y1]] = [piece[next - 1] as Point, piece[next] as Point];
  const up = y0 + (y1 - y0) * ((across - x0) / (x1 - x0) || 0);
  return box[2] + up * (box[3] - box[2]);
}

/** A plot of J against its one variable. Each axis has its own scale. */
export class CurvePanel extends Panel {
  override readonly curve = store.scene?.curve as plan.Curve;

  constructor(left: number, top: number, width: number, height: number, box: Box, runs: Run[]) {
    super(left, top, width, height, box, runs);
    this.scale = width / (box[1] - box[0]);
    this.scaleY = height / (box[3] - box[2]);
  }

  /** A point with no loss lies on the bottom edge. */
  override pixel(point: readonly number[]): Point {
    const value = point[store.axis] as number;
    const loss = point[2] ?? lossAt(this.curve, value);
    const y = loss === undefined || Number.isNaN(loss) ? this.height : this.y(loss);
    // A loss can be so large that its pixel would overflow.
    return [this.x(value), clamp(y, -1e12, 1e12)];
  }

  /** The coordinate that the loss ignores stays as it is at the start. */
  override pointAt(x: number, y: number): Point {
    const point: Point = [...store.start];
    point[store.axis] = this.valuesAt(x, y)[0];
    return point;
  }

  override trail(path: Path): Trail {
    return new Hops(path, this, store.scene?.runs.findIndex((run) => run.path === path) ?? 0);
  }
}
