// The region that runs are kept within, as the page draws it. It follows a drag ahead of the server.

import type { Box, Point } from "../core/link";
import { centreOf } from "../core/plane";

export interface Region {
  shape: string;
  /** In the order of the link's `within`. */
  numbers: number[];
}

export type Segment = [Point, Point];

/** The number of straight pieces in the part of a disc's edge that may be in view. */
const ARC_PIECES = 180;

/** Reads `within`. It gives nothing for a value that the server has yet to complete, or will refuse. */
export function readRegion(value: string): Region | undefined {
  const [shape = "", ...entries] = value.split(",");
  const numbers = entries.map((entry) => (entry ? Number(entry) : Number.NaN));
  const [a = 0, b = 0, c = 0, d = 0] = numbers;
  const sound = { disc: c > 0, diamond: c > 0, box: a <= b && c <= d, half: Math.hypot(a, b) > 0 }[shape];
  const complete = numbers.length === (shape === "box" ? 4 : 3) && numbers.every(Number.isFinite);
  return sound && complete ? { shape, numbers } : undefined;
}

export const holds = ([left, right, bottom, top]: Box, [x, y]: Point): boolean =>
  x >= left && x <= right && y >= bottom && y <= top;

const cornersOf = ([left, right, bottom, top]: Box): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

const sidesOf = (polygon: Point[]): Segment[] => polygon.map((p, i) => [p, polygon[(i + 1) % polygon.length] as Point]);

/** Returns the part of a polygon where ax + by ≤ c. */
function cut(polygon: Point[], a: number, b: number, c: number): Point[] {
  const kept: Point[] = [];
  for (const [p, q] of sidesOf(polygon)) {
    const [pastP, pastQ] = [a * p[0] + b * p[1] - c, a * q[0] + b * q[1] - c];
    if (pastP <= 0) kept.push(p);
    if (Math.sign(pastP) * Math.sign(pastQ) < 0) {
      const share = pastP / (pastP - pastQ);
      kept.push([p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share]);
    }
  }
  return kept;
}

/** Traces only the sector that faces a distant view, so that the edge stays round at any zoom. */
function discPolygon([x = 0, y = 0, r = 0]: number[], view: Box): Point[] {
  const [viewX, viewY] = centreOf(view);
  const distance = Math.hypot(viewX - x, viewY - y);
  const reach = Math.hypot(view[1] - view[0], view[3] - view[2]);
  const distant = distance > reach;
  const [facing, halfAngle] = distant ? [Math.atan2(viewY - y, viewX - x), Math.asin(reach / distance)] : [0, Math.PI];
  const arc = Array.from({ length: ARC_PIECES }, (_, i): Point => {
    const angle = facing + halfAngle * ((2 * i) / ARC_PIECES - 1);
    return [x + r * Math.cos(angle), y + r * Math.sin(angle)];
  });
  return distant ? [[x, y], ...arc] : arc;
}

/** Returns the part of the region that is in view, as a polygon. */
export function outlineOf({ shape, numbers }: Region, view: Box): Point[] {
  const [x = 0, y = 0, r = 0] = numbers;
  if (shape === "half") return cut(cornersOf(view), x, y, r);
  let polygon: Point[] = [
    [x + r, y],
    [x, y + r],
    [x - r, y],
    [x, y - r],
  ];
  if (shape === "box") polygon = cornersOf(numbers as Box);
  if (shape === "disc") polygon = discPolygon(numbers, view);
  const [left, right, bottom, top] = view;
  return cut(cut(cut(cut(polygon, -1, 0, -left), 1, 0, right), 0, -1, -bottom), 0, 1, top);
}

/** Returns the sides of an outline that are the region's edge, and not the view's. */
export function edgeOf(outline: Point[], view: Box): Segment[] {
  const tolerance = 1e-4 * (view[1] - view[0]);
  const isOnFrame = (side: Segment): boolean =>
    view.some((bound, i) => side.every((end) => Math.abs(end[i < 2 ? 0 : 1] - bound) < tolerance));
  return sidesOf(outline).filter((side) => !isOnFrame(side));
}
