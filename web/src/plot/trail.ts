import type { Pen } from "../core/canvas";
import { clamp } from "../core/format";
import type { Point } from "../core/link";
import type { Path } from "../net/frames";
import type { Panel } from "./panel";

/** A move shorter than this, in pixels, joins the next. */
const SHORTEST_MOVE = 1.5;
/** There is at most one dot in a cell of this side. */
const CELL = 4;
/** Past this many pixels of line a path is dense, and only moves to unvisited cells are drawn. */
const FREE_INK = 12000;
/** A cell that the line has ended in this often is covered, and short moves to it add nothing. */
const INKED = 6;
/** Past both of these, even a move to a fresh cell leaves only its dot. A zigzag across the whole plot has fewer pieces. */
const MOST_INK = 60000;
const MOST_PIECES = 1000;
/** Lines are cut this far outside the panel: a canvas cannot draw to a point at 1e12. */
const MARGIN = 20;

let visited = new Uint8Array(0);

/** A path as it looks in one panel, thinned so that drawing it costs about the same however long it is. */
export class Trail {
  /** x, y, the step, and 1 where the pen lifts first. */
  readonly line: number[] = [];
  /** The line's length, in pixels. */
  ink = 0;
  /** x, y and the step. */
  private readonly dots: number[] = [];
  /** The direction in which the line's last piece set off. */
  private aim: Point = [0, 0];
  private whole: Path2D | undefined;
  private readonly path: Path;
  private readonly panel: Panel;
  /** Steps that stay this close to one direction, in pixels, become one piece. */
  private readonly straight: number;

  constructor(path: Path, panel: Panel, straight = 0.35) {
    this.path = path;
    this.panel = panel;
    this.straight = straight;
    const { line, dots } = this;
    const { width, height } = panel;
    const columns = Math.ceil(width / CELL) + 1;
    const cells = columns * (Math.ceil(height / CELL) + 1);
    visited = visited.length < cells ? new Uint8Array(cells) : visited.fill(0);
    const point = path.at(0);
    let [fromX, fromY] = panel.pixel(point);
    let lifted = true;
    for (let step = 1; step < path.count; step++) {
      // One array serves all steps, since there may be 100,000.
      point[0] = path.x(step);
      point[1] = path.y(step);
      point[2] = path.loss(step);
      const { 0: x, 1: y } = panel.pixel(point);
      const move = Math.abs(x - fromX) + Math.abs(y - fromY);
      if (move < SHORTEST_MOVE && step < path.count - 1) continue;
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      // A move that ends out of sight counts where it leaves the panel.
      const leaving = inside ? undefined : this.clip(fromX, fromY, x, y);
      const endX = leaving ? clamp(leaving[2], 0, width) : x;
      const endY = leaving ? clamp(leaving[3], 0, height) : y;
      const cell = Math.floor(endY / CELL) * columns + Math.floor(endX / CELL);
      const visits = inside || leaving ? (visited[cell] as number) : INKED;
      if (inside && visits >= INKED && move < 3 * CELL && step < path.count - 1) continue;
      if (visits < INKED) visited[cell] = visits + 1;
      if (inside && !visits && move > CELL) dots.push(x, y, step);
      // A long, smooth path is always drawn: its moves are short and reach fresh cells.
      const affordable = this.ink < MOST_INK || line.length < 4 * MOST_PIECES || move < 2 * CELL;
      const wanted = this.ink < FREE_INK || (!visits && affordable);
      const piece = wanted ? (leaving ?? this.clip(fromX, fromY, x, y)) : undefined;
      if (piece) {
        if (lifted) line.push(piece[0], piece[1], step - 1, 1);
        this.extend(piece[2], piece[3], step);
        this.ink += Math.abs(piece[2] - piece[0]) + Math.abs(piece[3] - piece[1]);
      }
      if (piece || move >= 2 * CELL || wanted) {
        lifted = !piece || piece[2] !== x || piece[3] !== y;
        fromX = x;
        fromY = y;
      }
    }
  }

  /** Adds a point to the line, in place of the last one if that lies on the way. Corners are what costs time to stroke. */
  private extend(x: number, y: number, step: number): void {
    const { line } = this;
    const last = line.length - 4;
    if (!line[last + 3]) {
      const [dx, dy] = [x - (line[last] as number), y - (line[last + 1] as number)];
      const [aimX, aimY] = this.aim;
      const astray = (x - (line[last - 4] as number)) * aimY - (y - (line[last - 3] as number)) * aimX;
      if (Math.abs(astray) < this.straight && dx * aimX + dy * aimY > 0) {
        line[last] = x;
        line[last + 1] = y;
        line[last + 2] = step;
        return;
      }
    }
    const [dx, dy] = [x - (line[last] as number), y - (line[last + 1] as number)];
    const length = Math.sqrt(dx * dx + dy * dy);
    this.aim = [dx / length, dy / length];
    line.push(x, y, step, 0);
  }

  /** Liang and Barsky's clipping. */
  private clip(x0: number, y0: number, x1: number, y1: number): [number, number, number, number] | undefined {
    const [right, bottom] = [this.panel.width + MARGIN, this.panel.height + MARGIN];
    const [lowX, highX, lowY, highY] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
    if (lowX >= -MARGIN && highX <= right && lowY >= -MARGIN && highY <= bottom) return [x0, y0, x1, y1];
    if (highX < -MARGIN || lowX > right || highY < -MARGIN || lowY > bottom) return undefined;
    const [dx, dy] = [x1 - x0, y1 - y0];
    const across = dx ? [(-MARGIN - x0) / dx, (right - x0) / dx] : [0, 1];
    const down = dy ? [(-MARGIN - y0) / dy, (bottom - y0) / dy] : [0, 1];
    const enter = Math.max(0, Math.min(...across), Math.min(...down));
    const leave = Math.min(1, Math.max(...across), Math.max(...down));
    if (!(enter < leave)) return undefined;
    return [x0 + enter * dx, y0 + enter * dy, leave < 1 ? x0 + leave * dx : x1, leave < 1 ? y0 + leave * dy : y1];
  }

  /** Returns the pixel of the run at a time. */
  head(time: number): Point {
    return this.panel.pixel(this.path.at(time));
  }

  /** Returns the line up to a time. */
  shape(time: number): Path2D {
    const complete = time >= this.path.count - 1;
    if (complete && this.whole) return this.whole;
    const { line } = this;
    const shape = new Path2D();
    let i = 0;
    for (; i < line.length && (line[i + 2] as number) <= time; i += 4) {
      if (line[i + 3]) shape.moveTo(line[i] as number, line[i + 1] as number);
      else shape.lineTo(line[i] as number, line[i + 1] as number);
    }
    // The run is somewhere along the next piece.
    const joined = i > 0 && i < line.length && !line[i + 3];
    const part = joined && this.clip(line[i - 4] as number, line[i - 3] as number, ...this.head(time));
    if (part) shape.lineTo(part[2], part[3]);
    if (complete) this.whole = shape;
    return shape;
  }

  /** Draws a dot for each step up to a time, so that their spacing shows speed. */
  drawDots(pen: Pen, time: number, radius: number, most: number): void {
    const { dots } = this;
    // One circle a call is several times quicker than one path of them all.
    for (let i = 0; i < Math.min(dots.length, 3 * most) && (dots[i + 2] as number) <= time; i += 3) {
      pen.beginPath();
      pen.arc(dots[i] as number, dots[i + 1] as number, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

const trails = new WeakMap<Path, { key: string; trail: Trail }>();

export function trailOf(path: Path, panel: Panel): Trail {
  const key = `${path.version} ${panel.view}`;
  const known = trails.get(path);
  if (known?.key === key) return known.trail;
  const trail = panel.trail(path);
  trails.set(path, { key, trail });
  return trail;
}
