import { clamp } from "../core/format";
import type { Box, Point } from "../core/link";
import { HeightScale } from "./scale";

/** A place in the model: x and y from the middle of the box, whose longer side spans 2, and z up from the floor. */
export type Spot = [number, number, number];

/** The loss on a square grid over a box, row by row from the bottom left. */
export interface Grid {
  box: Box;
  losses: Float64Array;
  /** The surface's lowest loss, if it is known. */
  floor: number | undefined;
}

/** The thickness of the block under the lowest loss. */
const PLINTH = 0.04;
const RELIEF = { least: 0.3, most: 0.62 };
/** The relief is lowered until the deepest pit can be seen into along this slope. */
const SIGHT_SLOPE = 0.8;
/** x and y keep equal scale, unless the block would be thinner than this share of its length. */
const THINNEST = 0.3;

/** A loss as a solid block. */
export class HeightField {
  readonly box: Box;
  readonly side: number;
  /** Half the block's width and depth. */
  readonly reach: Point;
  readonly scale: HeightScale;
  /** z at each point of the grid. Where the loss has no value it is 0, the bare floor. */
  readonly heights: Float32Array;
  readonly bottom: number = PLINTH;
  readonly top: number;

  constructor({ box, losses, floor }: Grid, logarithmic: boolean) {
    const [across, deep] = [box[1] - box[0], box[3] - box[2]];
    this.box = box;
    this.side = Math.sqrt(losses.length);
    this.reach = [clamp(across / deep, THINNEST, 1), clamp(deep / across, THINNEST, 1)];
    this.scale = new HeightScale(losses, this.side, logarithmic, floor);
    const shares = losses.map((_, at) => this.scale.share(mended(losses, this.side, at)));
    const relief = clamp(SIGHT_SLOPE / wayOutOfPit(shares, this.side, this.reach), RELIEF.least, RELIEF.most);
    this.top = PLINTH + relief;
    this.heights = new Float32Array(shares.map((share) => PLINTH + relief * share || 0));
  }

  /** Returns the z of a loss. */
  level(loss: number): number {
    return PLINTH + (this.top - PLINTH) * this.scale.share(loss);
  }

  x(x: number): number {
    return ((2 * (x - this.box[0])) / (this.box[1] - this.box[0]) - 1) * this.reach[0];
  }

  y(y: number): number {
    return ((2 * (y - this.box[2])) / (this.box[3] - this.box[2]) - 1) * this.reach[1];
  }

  covers(x: number, y: number): boolean {
    return Math.abs(x) <= this.reach[0] && Math.abs(y) <= this.reach[1];
  }

  holds([x, y]: Point): boolean {
    return this.covers(this.x(x), this.y(y));
  }

  /** Returns the z of the surface over a place that the block covers. */
  z(x: number, y: number): number {
    const { side, heights, reach } = this;
    const across = ((x / reach[0] + 1) / 2) * (side - 1);
    const up = ((y / reach[1] + 1) / 2) * (side - 1);
    const column = Math.min(side - 2, Math.trunc(across));
    const row = Math.min(side - 2, Math.trunc(up));
    const at = row * side + column;
    const share = across - column;
    const near = (heights[at] as number) * (1 - share) + (heights[at + 1] as number) * share;
    const far = (heights[at + side] as number) * (1 - share) + (heights[at + side + 1] as number) * share;
    return near + (far - near) * (up - row);
  }

  /** Returns the surface at a point of the plane, or at the nearest edge if the point is outside the box. */
  spotOf(point: Point): Spot {
    const x = clamp(this.x(point[0]), -this.reach[0], this.reach[0]);
    const y = clamp(this.y(point[1]), -this.reach[1], this.reach[1]);
    return [x, y, this.z(x, y)];
  }

  pointOf([x, y]: Spot): Point {
    const [left, right, bottom, top] = this.box;
    return [
      left + ((x / this.reach[0] + 1) / 2) * (right - left),
      bottom + ((y / this.reach[1] + 1) / 2) * (top - bottom),
    ];
  }

  /** Returns the surface at `count` by `count` places, edges included. */
  samples(count: number): Spot[] {
    return Array.from({ length: count * count }, (_, i) => {
      const x = ((2 * (i % count)) / (count - 1) - 1) * this.reach[0];
      const y = ((2 * Math.floor(i / count)) / (count - 1) - 1) * this.reach[1];
      return [x, y, this.z(x, y)];
    });
  }
}

/** Returns the least slope, of eight directions, at which a line from a grid's lowest point clears all the rest. */
function wayOutOfPit(shares: Float64Array, side: number, reach: Point): number {
  const lowest = shares.reduce((least, share) => (Number.isNaN(share) ? least : Math.min(least, share)), 1);
  const pit = shares.indexOf(lowest);
  const slopes = Array.from({ length: 8 }, (_, i) => {
    const [dx, dy] = [Math.round(Math.cos((i * Math.PI) / 4)), Math.round(Math.sin((i * Math.PI) / 4))];
    const stride = (2 * Math.hypot(dx * reach[0], dy * reach[1])) / side;
    let steepest = 0;
    for (let k = 1; ; k++) {
      const [column, row] = [(pit % side) + k * dx, Math.floor(pit / side) + k * dy];
      if (Math.min(column, row) < 0 || Math.max(column, row) >= side) return steepest;
      steepest = Math.max(steepest, ((shares[row * side + column] as number) - lowest) / (k * stride) || 0);
    }
  });
  return Math.min(...slopes);
}

/** Bridges a gap one point wide, such as where sin(x)/x is 0/0, which would otherwise be a shaft to the floor. */
function mended(losses: Float64Array, side: number, at: number): number {
  const loss = losses[at] as number;
  if (!Number.isNaN(loss)) return loss;
  const between = (step: number): number => ((losses[at - step] as number) + (losses[at + step] as number)) / 2;
  const onEdge = at % side === 0 || at % side === side - 1;
  return onEdge || Number.isNaN(between(1)) ? between(side) : between(1);
}
