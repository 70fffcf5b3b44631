import { drawText, type Pen } from "../core/canvas";
import { clamp } from "../core/format";
import type { Point } from "../core/link";
import { type Run, store } from "../core/store";
import { colour, font, weight } from "../core/theme";
import type { Panel } from "./panel";
import { type Trail, trailOf } from "./trail";

const CELL = 6;
const CANDIDATES = 18;

/** What a label pays for covering a cell. */
const COST = { path: 4, landmark: 40, label: 200 };

/** Each run's last choice, which it keeps unless another is clearly better, so that labels hold still during a drag. */
const choices = new Map<number, number>();
let placed: { inputs: unknown[]; spots: Map<number, Point> } | undefined;

/** Returns points along a trail, about a cell apart. */
function walk({ line }: Trail): Point[] {
  const points: Point[] = line.length ? [line.slice(0, 2) as Point] : [];
  for (let i = 4; i < line.length && points.length < 4000; i += 4) {
    if (line[i + 3]) continue;
    const [x0, y0, x1, y1] = [line[i - 4], line[i - 3], line[i], line[i + 1]] as [number, number, number, number];
    const [lastX, lastY] = points.at(-1) as Point;
    const count = Math.round(Math.min(Math.hypot(x1 - lastX, y1 - lastY), Math.hypot(x1 - x0, y1 - y0) + CELL) / CELL);
    for (let k = 1; k <= count; k++) points.push([x0 + ((x1 - x0) * k) / count, y0 + ((y1 - y0) * k) / count]);
  }
  return points;
}

/** Counts what is drawn in each cell of a panel. */
class Crowding {
  private readonly columns: number;
  private readonly rows: number;
  private readonly costs: Uint16Array;
  /** A bit for each run whose path passes through. */
  private readonly owners: Uint16Array;

  constructor(panel: Panel) {
    this.columns = Math.ceil(panel.width / CELL);
    this.rows = Math.ceil(panel.height / CELL);
    this.costs = new Uint16Array(this.columns * this.rows);
    this.owners = new Uint16Array(this.columns * this.rows);
  }

  private each([x, y]: Point, reachX: number, reachY: number, visit: (cell: number) => void): void {
    const right = Math.min(this.columns - 1, Math.floor((x + reachX) / CELL));
    const bottom = Math.min(this.rows - 1, Math.floor((y + reachY) / CELL));
    for (let row = Math.max(0, Math.floor((y - reachY) / CELL)); row <= bottom; row++) {
      for (let column = Math.max(0, Math.floor((x - reachX) / CELL)); column <= right; column++) {
        visit(row * this.columns + column);
      }
    }
  }

  add(centre: Point, reachX: number, reachY: number, cost: number, owner = 0): void {
    this.each(centre, reachX, reachY, (cell) => {
      this.costs[cell] = Math.max(cost, this.costs[cell] as number);
      this.owners[cell] = (this.owners[cell] as number) | owner;
    });
  }

  cost(centre: Point, reachX: number, reachY: number): number {
    let sum = 0;
    this.each(centre, reachX, reachY, (cell) => {
      sum += this.costs[cell] as number;
    });
    return sum;
  }

  /** Counts the cells near a point that other runs cross: a label there could be taken for theirs. */
  strangers(centre: Point, reachX: number, reachY: number, owner: number): number {
    let count = 0;
    this.each(centre, reachX, reachY, (cell) => {
      if ((this.owners[cell] as number) & ~owner) count++;
    });
    return count;
  }
}

function place(pen: Pen, panel: Panel, runs: Run[]): Map<number, Point> {
  const size = weight();
  const crowding = new Crowding(panel);
  const walks = runs.map((run) => walk(trailOf(run.path, panel)));
  const start = panel.pinned(store.start, 0);
  for (const [i, points] of walks.entries()) {
    for (const point of points) crowding.add(point, 0, 0, COST.path, 1 << i);
    crowding.add(points.at(-1) ?? start, 9 * size, 9 * size, COST.landmark);
  }
  crowding.add(start, 14 * size, 14 * size, COST.landmark);
  crowding.add([panel.width, 0], 50 * size, 150 * size, COST.landmark); // The zoom buttons.
  const spots = new Map<number, Point>();
  for (const [i, run] of runs.entries()) {
    const points = walks[i] ?? [];
    const [reachX, reachY] = [pen.measureText(run.label).width / 2 + 2, 8 * size];
    let best = { cost: Number.POSITIVE_INFINITY, choice: 0, spot: start };
    for (let choice = 0; choice < 2 * CANDIDATES; choice++) {
      const share = (Math.floor(choice / 2) + 0.5) / CANDIDATES;
      const at = Math.floor(share * points.length);
      const anchor = points[at] ?? start;
      const [before, after] = [points[at - 2] ?? anchor, points[at + 2] ?? anchor];
      const along =
        points.length > 4 ? Math.atan2(after[1] - before[1], after[0] - before[0]) : (share - 0.5) * Math.PI;
      const side = choice % 2 ? 1 : -1;
      const [normalX, normalY] = [-Math.sin(along) * side, Math.cos(along) * side];
      const distance = Math.abs(normalX) * reachX + Math.abs(normalY) * reachY + (points.length > 4 ? 5 : 18) * size;
      const wanted: Point = [anchor[0] + normalX * distance, anchor[1] + normalY * distance];
      const spot: Point = [
        clamp(wanted[0], reachX + 30 * size, panel.width - reachX),
        clamp(wanted[1], reachY + 2, panel.height - reachY - 20 * size),
      ];
      const between: Point = [anchor[0] + normalX * 9 * size, anchor[1] + normalY * 9 * size];
      const cost =
        crowding.cost(spot, reachX, reachY) +
        3 * crowding.strangers(anchor, 8 * size, 8 * size, 1 << i) +
        30 * crowding.strangers(between, CELL / 2, CELL / 2, 1 << i) +
        1.5 * crowding.strangers(spot, reachX + 6 * size, reachY + 12 * size, 1 << i) +
        Math.hypot(spot[0] - wanted[0], spot[1] - wanted[1]) +
        (distance - reachY) / 6 +
        10 * Math.abs(share - 0.35) -
        (choices.get(run.index) === choice ? 10 : 0);
      if (cost < best.cost) best = { cost, choice, spot };
    }
    choices.set(run.index, best.choice);
    spots.set(run.index, best.spot);
    crowding.add(best.spot, reachX + 6 * size, reachY + 3 * size, COST.label);
  }
  return spots;
}

/** Names each path where it is most alone, clear of the other paths, their ends and each other. */
export function drawLabels(pen: Pen, panel: Panel, strength: (run: number) => number): void {
  const runs = panel.runs.filter((run) => run.path.count > 0);
  pen.font = font(panel.width < 500 ? 11.5 : 13.5, 600);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const inputs = [weight(), ...runs.flatMap((run) => [run.index, run.label, trailOf(run.path, panel)])];
  if (inputs.length !== placed?.inputs.length || inputs.some((input, i) => input !== placed?.inputs[i])) {
    placed = { inputs, spots: place(pen, panel, runs) };
  }
  for (const run of runs) {
    const spot = placed.spots.get(run.index);
    pen.globalAlpha = Math.sqrt(strength(run.index)); // Faded, but still legible.
    if (spot) drawText(pen, run.label, ...spot, colour(run.look));
  }
}
