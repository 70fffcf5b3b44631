// What dragging a region's edge, or one of its handles, does to its numbers.

import { snap } from "../core/format";
import type { Box, Point } from "../core/link";
import { centreOf } from "../core/plane";
import type { Region } from "./geometry";

export interface Handle {
  at: Point;
  /** Returns the region's numbers once the handle has moved so far, rounded to a pixel of the given size. */
  moved(shift: Point, pixel: number): number[];
}

/** A drag leaves a region at least this many pixels across, so that it can be grabbed again. */
const SMALLEST = 8;
/** A half-plane's handles are this share of the view's shorter side from the middle of its edge. */
const LEVER = 0.28;

const DIAGONALS: Point[] = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** Returns a handle that moves the whole region. */
export function mover({ shape, numbers }: Region, at: Point): Handle {
  return {
    at,
    moved([dx, dy], pixel) {
      const [a = 0, b = 0, c = 0] = numbers;
      if (shape === "half") return [a, b, snap(c + a * dx + b * dy, pixel * Math.hypot(a, b))];
      // The shift is rounded, and not each number, so that a box keeps its size.
      const [x, y] = [snap(dx, pixel), snap(dy, pixel)];
      const shifts = shape === "box" ? [x, x, y, y] : [x, y, 0];
      return numbers.map((number, i) => (shifts[i] ? snap(number + shifts[i], pixel / 1000) : number));
    },
  };
}

/** Returns the handles that resize or turn a region. They keep off its corners, where runs often end. */
export function handlesOf(region: Region, view: Box): Handle[] {
  if (region.shape === "box") return sideHandles(region.numbers as Box);
  return region.shape === "half" ? turnHandles(region.numbers, view) : radiusHandles(region);
}

function radiusHandles({ shape, numbers: [x = 0, y = 0, r = 0] }: Region): Handle[] {
  const norm = shape === "disc" ? Math.hypot : (dx: number, dy: number) => Math.abs(dx) + Math.abs(dy);
  const reach = r / norm(1, 1);
  return DIAGONALS.map(([across, up]) => ({
    at: [x + across * reach, y + up * reach],
    moved([dx, dy], pixel) {
      const radius = norm(across * reach + dx, up * reach + dy);
      return [x, y, snap(Math.max(radius, SMALLEST * pixel), pixel)];
    },
  }));
}

function sideHandles(box: Box): Handle[] {
  const [x, y] = centreOf(box);
  return box.map((bound, side) => ({
    at: side < 2 ? [bound, y] : [x, bound],
    moved(shift, pixel) {
      const [wanted, opposite] = [bound + shift[side < 2 ? 0 : 1], box[side ^ 1] as number];
      const least = SMALLEST * pixel;
      const allowed = side % 2 ? Math.max(wanted, opposite + least) : Math.min(wanted, opposite - least);
      return box.with(side, snap(allowed, pixel));
    },
  }));
}

/** The edge turns about its point that is nearest to the middle of the view. */
function turnHandles([a = 0, b = 0, c = 0]: number[], view: Box): Handle[] {
  const length = Math.hypot(a, b);
  const [normalX, normalY] = [a / length, b / length];
  const [x, y] = centreOf(view);
  const past = normalX * x + normalY * y - c / length;
  const [pivotX, pivotY] = [x - past * normalX, y - past * normalY];
  const lever = LEVER * Math.min(view[1] - view[0], view[3] - view[2]);
  return [1, -1].map((side) => {
    const [armX, armY] = [-side * lever * normalY, side * lever * normalX];
    return {
      at: [pivotX + armX, pivotY + armY],
      moved([dx, dy], pixel) {
        const angle = Math.atan2(armY + dy, armX + dx) - (side * Math.PI) / 2;
        const [newA, newB] = [snap(Math.cos(angle), 0.0015), snap(Math.sin(angle), 0.0015)];
        return [newA, newB, snap(newA * pivotX + newB * pivotY, pixel)];
      },
    };
  });
}

/** Returns a handle for each finite end of the interval that a region leaves on the line through a point. */
export function endHandles(region: Region, ends: Point, axis: 0 | 1, through: Point): Handle[] {
  return ends.flatMap((end, side): Handle[] => {
    if (!Number.isFinite(end)) return [];
    const at = through.with(axis, end) as Point;
    const moved = ([dx, dy]: Point, pixel: number): number[] => {
      // The pointer moves the curve's own variable, which may be y, and the arrow keys move x.
      const shift: Point = axis ? [0, dy || dx] : [dx, 0];
      if (region.shape === "half") return mover(region, at).moved(shift, pixel);
      if (region.shape === "box")
        return (sideHandles(region.numbers as Box)[2 * axis + side] as Handle).moved(shift, pixel);
      const [low = 0, high = 0] = (sideHandles([...ends, ...ends])[side] as Handle).moved([shift[axis], 0], pixel);
      return [...through.with(axis, snap((low + high) / 2, pixel / 10)), snap((high - low) / 2, pixel / 10)];
    };
    return [{ at, moved }];
  });
}
