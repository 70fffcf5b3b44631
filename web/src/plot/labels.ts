import type { Pen } from "../core/canvas";
import { clamp } from "../core/format";
import { isLagging } from "../core/lag";
import type { Point } from "../core/link";
import { type Run, store } from "../core/store";
import { type TextSprite, textSprite } from "../core/text-sprite";
import { colour, weight } from "../core/theme";
import type { Panel } from "./panel";
import { type Trail, trailOf } from "./trail";

const CELL = 6;
const CANDIDATES = 18;
/** Each side of each candidate. */
const PLACES = 2 * CANDIDATES;
/** Rows of places, ever further from the path. The outer ones are for when labels would overlap. */
const RINGS = 3;

/** The cost of each cell that a label shares with another. */
const OVERLAP = 200;

/** While a drag misses frames, labels are placed only this often, in milliseconds. */
const LAGGING_GAP = 150;

const LANDMARK = 1 << 14;
const LABEL = 1 << 15;
const PATHS = LANDMARK - 1;

/** Each run's last choice, which it keeps unless another is clearly better, so that labels hold still during a drag. */
const choices = new Map<number, number>();
let placed: { inputs: unknown[]; spots: Map<number, Point>; time: number } | undefined;

/** Returns points along a trail, about a cell apart. */
function walk({ line }: Trail): Point[] {
  const points: Point[] = line.length ? [line.slice(0, 2) as Point] : [];
  for (let i = 4, due = CELL; i < line.length && points.length < 4000; i += 4) {
    if (line[i + 3]) continue;
    const [x0, y0] = [line[i - 4] as number, line[i - 3] as number];
    const [across, down] = [(line[i] as number) - x0, (line[i + 1] as number) - y0];
    const length = Math.sqrt(across * across + down * down);
    for (; due <= length; due += CELL) points.push([x0 + (across * due) / length, y0 + (down * due) / length]);
    due -= length;
  }
  return points;
}

let cells = new Uint16Array(0);

/** For each cell of a panel, a bit for each run whose path passes through, and for a landmark or a label. */
class Crowding {
  private readonly columns: number;
  private readonly rows: number;

  constructor(panel: Panel) {
    this.columns = Math.ceil(panel.width / CELL);
    this.rows = Math.ceil(panel.height / CELL);
    cells = cells.length === this.columns * this.rows ? cells.fill(0) : new Uint16Array(this.columns * this.rows);
  }

  /** Sets some bits in a rectangle, and counts the cells there that already had any of the sought ones. */
  sweep(centre: Point, reachX: number, reachY: number, sought: number, set = 0): number {
    const left = Math.max(0, Math.floor((centre[0] - reachX) / CELL));
    const right = Math.min(this.columns - 1, Math.floor((centre[0] + reachX) / CELL));
    const bottom = Math.min(this.rows - 1, Math.floor((centre[1] + reachY) / CELL));
    let count = 0;
    for (let row = Math.max(0, Math.floor((centre[1] - reachY) / CELL)); row <= bottom; row++) {
      for (let cell = row * this.columns + left; cell <= row * this.columns + right; cell++) {
        if ((cells[cell] as number) & sought) count++;
        cells[cell] = (cells[cell] as number) | set;
      }
    }
    return count;
  }

  add(centre: Point, reachX: number, reachY: number, bits: number): void {
    this.sweep(centre, reachX, reachY, 0, bits);
  }
}

function place(panel: Panel, runs: Run[], names: TextSprite[]): Map<number, Point> {
  const size = weight();
  const crowding = new Crowding(panel);
  const walks = runs.map((run) => walk(trailOf(run.path, panel)));
  const start = panel.pinned(store.start, 0);
  for (const [i, points] of walks.entries()) {
    for (const point of points) crowding.add(point, 0, 0, 1 << i);
    crowding.add(points.at(-1) ?? start, 9 * size, 9 * size, LANDMARK);
  }
  crowding.add(start, 14 * size, 14 * size, LANDMARK);
  crowding.add([panel.width, 0], 50 * size, 180 * size, LANDMARK); // The zoom buttons.
  const spots = new Map<number, Point>();
  for (const [i, run] of runs.entries()) {
    const points = walks[i] ?? [];
    const strangers = PATHS & ~(1 << i);
    const [reachX, reachY] = [(names[i]?.width ?? 0) / 2 + 2, 8 * size];
    const kept = choices.get(run.index) ?? 0;
    let best = { cost: Number.POSITIVE_INFINITY, choice: 0, spot: start };
    // The last choice goes first, since it is usually still good and lets most others be dropped early.
    for (let turn = 0; turn < RINGS * PLACES; turn++) {
      const ring = Math.floor(turn / PLACES);
      if (best.cost < ring * OVERLAP) break;
      const choice = (kept + turn) % PLACES;
      const share = (Math.floor(choice / 2) + 0.5) / CANDIDATES;
      let cost = ring * OVERLAP + 10 * Math.abs(share - 0.35) - (choices.get(run.index) === choice ? 10 : 0);
      if (cost >= best.cost) continue;
      const at = Math.floor(share * points.length);
      const anchor = points[at] ?? start;
      const [before, after] = [points[at - 2] ?? anchor, points[at + 2] ?? anchor];
      const along =
        points.length > 4 ? Math.atan2(after[1] - before[1], after[0] - before[0]) : (share - 0.5) * Math.PI;
      const side = choice % 2 ? 1 : -1;
      const [normalX, normalY] = [-Math.sin(along) * side, Math.cos(along) * side];
      const distance = Math.abs(normalX) * reachX + Math.abs(normalY) * reachY + (points.length > 4 ? 5 : 18) * size;
      const away = (by: number): Point => [anchor[0] + normalX * by, anchor[1] + normalY * by];
      const wanted = away(distance + ring * 18 * size);
      const spot: Point = [
        clamp(wanted[0], reachX + 30 * size, panel.width - reachX),
        clamp(wanted[1], reachY + 2, panel.height - reachY - 20 * size),
      ];
      // Beside or beyond another run's path, a label could be taken for that run's.
      cost +=
        Math.hypot(spot[0] - wanted[0], spot[1] - wanted[1]) +
        (distance - reachY) / 6 +
        3 * crowding.sweep(anchor, 8 * size, 8 * size, strangers) +
        30 * crowding.sweep(away(9 * size), CELL / 2, CELL / 2, strangers);
      if (cost >= best.cost) continue;
      cost +=
        1.5 * crowding.sweep(spot, reachX + 6 * size, reachY + 12 * size, strangers) +
        4 * crowding.sweep(spot, reachX, reachY, PATHS) +
        40 * crowding.sweep(spot, reachX, reachY, LANDMARK) +
        OVERLAP * crowding.sweep(spot, reachX, reachY, LABEL);
      if (cost < best.cost) best = { cost, choice, spot };
    }
    choices.set(run.index, best.choice);
    spots.set(run.index, best.spot);
    crowding.add(best.spot, reachX + 6 * size, reachY + 3 * size, LABEL);
  }
  return spots;
}

/** Names each path where it is most alone, clear of the other paths, their ends and each other. */
export function drawLabels(pen: Pen, panel: Panel, strength: (run: number) => number): void {
  const runs = panel.runs.filter((run) => run.path.count > 0);
  const names = runs.map((run) => textSprite(run.label, colour(run.look), panel.width < 500 ? 11.5 : 13.5, 600));
  const inputs = [weight(), ...runs.flatMap((run) => [run.index, run.label, trailOf(run.path, panel)])];
  const time = performance.now();
  const moved =
    inputs.some((input, i) => input !== placed?.inputs[i]) &&
    !(isLagging() && time < (placed?.time ?? 0) + LAGGING_GAP);
  if (inputs.length !== placed?.inputs.length || moved) {
    placed = { inputs, spots: place(panel, runs, names), time };
  }
  for (const [i, run] of runs.entries()) {
    const spot = placed.spots.get(run.index);
    pen.globalAlpha = Math.sqrt(strength(run.index)); // Faded, but still legible.
    if (spot) names[i]?.draw(pen, ...spot);
  }
}
