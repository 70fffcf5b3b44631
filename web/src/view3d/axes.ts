import { drawText, type Pen } from "../core/canvas";
import { brief, clamp, round, ticks } from "../core/format";
import type { Point } from "../core/link";
import { font, theme, weight } from "../core/theme";
import type { Spot } from "./height-field";
import type { Projection } from "./projection";

interface Axis {
  name: string;
  from: Spot;
  to: Spot;
  /** The way that its ticks point on screen, as a unit vector. */
  outward: Point;
  ticks: (count: number) => number[];
  spotOf: (value: number) => Spot;
}

/** An axis seen end-on, shorter than this many pixels, has no room for numbers. */
const SHORTEST = 24;

/** Draws x and y along the edges of the floor that face the eye, and J up the leftmost corner. */
export function drawAxes(pen: Pen, projection: Projection): void {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const written: Point[] = [];
  for (const axis of [lossAxis(projection), floorAxis(projection, 0), floorAxis(projection, 1)])
    drawAxis(pen, projection, axis, written);
}

function lossAxis({ field, post: [x, y] }: Projection): Axis {
  return {
    name: "J",
    from: [x, y, 0],
    to: [x, y, field.top],
    outward: [-1, 0],
    ticks: (count) => field.scale.ticks(count),
    spotOf: (loss) => [x, y, field.level(loss)],
  };
}

function floorAxis(projection: Projection, along: 0 | 1): Axis {
  const { field } = projection;
  const [low, high] = field.box.slice(2 * along) as Point;
  const across = along ? 0 : 1;
  // Seen from between two walls, neither faces the eye. The numbers then keep away from those of J.
  const eye = projection.eye[across];
  const side = Math.sign(Math.abs(eye) > field.reach[across] ? eye : projection.right[across]) || 1;
  const spotOf = (value: number, offset = 0): Spot =>
    along
      ? [side * (field.reach[0] + offset), field.y(value), 0]
      : [field.x(value), side * (field.reach[1] + offset), 0];
  const [from, to] = [projection.pixel(spotOf(low)), projection.pixel(spotOf(high))];
  const beyond = projection.pixel(spotOf(low, 0.1));
  const normal: Point = [from[1] - to[1], to[0] - from[0]];
  const facing = normal[0] * (beyond[0] - from[0]) + normal[1] * (beyond[1] - from[1] + 0.01) > 0 ? 1 : -1;
  const length = facing * (Math.hypot(...normal) || 1);
  return {
    name: along ? "y" : "x",
    from: spotOf(low),
    to: spotOf(high),
    outward: [normal[0] / length, normal[1] / length],
    ticks: (count) => ticks(low, high, count),
    spotOf,
  };
}

function drawAxis(pen: Pen, projection: Projection, axis: Axis, written: Point[]): void {
  const [size, { faint }] = [weight() * (projection.width < 500 ? 0.86 : 1), theme()];
  const [from, to] = [projection.pixel(axis.from), projection.pixel(axis.to)];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < SHORTEST) return;
  const upright = axis.name === "J";
  const [outX, outY] = axis.outward;
  const marks = new Path2D(`M${from}L${to}`);
  let widest = 0;
  pen.font = font(projection.width < 500 ? 9.5 : 11);
  for (const value of axis.ticks(clamp(Math.round(length / ((upright ? 42 : 50) * size)), 3, 8))) {
    const [x, y] = projection.pixel(axis.spotOf(value));
    const label = spelled(value);
    const half = pen.measureText(label).width / 2;
    const distance = 8 * size + Math.abs(outX) * half + Math.abs(outY) * 5 * size;
    const at: Point = [Math.max(half + 1, x + outX * distance), y + outY * distance];
    if (x < 0 || written.some(([u, v]) => Math.abs(u - at[0]) < 2 * half + 8 && Math.abs(v - at[1]) < 12 * size))
      continue;
    written.push(at);
    widest = Math.max(widest, half);
    marks.moveTo(x, y);
    marks.lineTo(x + outX * 4 * size, y + outY * 4 * size);
    drawText(pen, label, ...at, faint);
  }
  pen.lineWidth = size;
  pen.strokeStyle = faint;
  pen.stroke(marks);
  pen.font = `italic ${16 * size}px Georgia, serif`;
  const distance = 20 * size + Math.abs(outX) * 2 * widest + Math.abs(outY) * 10 * size;
  if (upright) drawText(pen, axis.name, to[0], to[1] - 15 * size, faint);
  else
    drawText(pen, axis.name, (from[0] + to[0]) / 2 + outX * distance, (from[1] + to[1]) / 2 + outY * distance, faint);
}

/** Spells a tick in as few digits as give it exactly, so that 2e9 has no row of zeros. */
function spelled(value: number): string {
  let digits = 3;
  while (digits < 13 && round(value, digits) !== value) digits++;
  return brief(value, digits);
}
