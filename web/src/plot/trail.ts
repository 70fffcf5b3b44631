import type { Pen } from "../core/canvas";
import type { Point } from "../core/link";
import type { Path } from "../net/frames";
import type { Panel } from "./panel";

/** A move shorter than this, in pixels, joins the next. */
const SHORTEST_MOVE = 1.5;
/** There is at most one dot in a cell of this side. */
const CELL = 4;
/** Past this many pixels of line a path is a scribble, and only moves to fresh cells are drawn. */
const FREE_INK = 12000;
const MOST_INK = 60000;
const MOST_DOTS = 1200;
/** Lines are cut this far outside the panel: a canvas cannot draw to a point at 1e12. */
const MARGIN = 20;

let visited = new Uint8Array(0);

/** A path as it looks in one panel, thinned so that drawing it costs about the same however long it is. */
export class Trail {
  /** x, y, the step, and 1 where the pen lifts first. */
  readonly line: number[] = [];
  /** x, y and the step. */
  private readonly dots: number[] = [];
  private whole: Path2D | undefined;

  constructor(
    private readonly path: Path,
    private readonly panel: Panel,
  ) {
    const { line, dots } = this;
    const { width, height } = panel;
    const columns = Math.ceil(width / CELL) + 1;
    const cells = columns * (Math.ceil(height / CELL) + 1);
    visited = visited.length < cells ? new Uint8Array(cells) : visited.fill(0);
    let [fromX, fromY, ink, lifted] = [panel.x(path.x(0)), panel.y(path.y(0)), 0, true];
    for (let step = 1; step < path.count; step++) {
      const x = panel.x(path.x(step));
      const y = panel.y(path.y(step));
      const move = Math.abs(x - fromX) + Math.abs(y - fromY);
      if (move < SHORTEST_MOVE && step < path.count - 1) continue;
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      const cell = Math.floor(y / CELL) * columns + Math.floor(x / CELL);
      const fresh = inside && !visited[cell];
      if (fresh) visited[cell] = 1;
      if (fresh && dots.length < 3 * MOST_DOTS && move > CELL) dots.push(x, y, step);
      // A long, smooth path is always drawn: its moves are short and reach fresh cells.
      const wanted = ink < FREE_INK || (fresh && (ink < MOST_INK || move < 2 * CELL));
      const piece = wanted ? this.clip(fromX, fromY, x, y) : undefined;
      if (piece) {
        if (lifted) line.push(piece[0], piece[1], step - 1, 1);
        line.push(piece[2], piece[3], step, 0);
        ink += Math.abs(piece[2] - piece[0]) + Math.abs(piece[3] - piece[1]);
      }
      if (piece || move >= 2 * CELL || wanted) {
        lifted = !piece || piece[2] !== x || piece[3] !== y;
        fromX = x;
        fromY = y;
      }
    }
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
    const [x, y] = this.path.at(time);
    return [this.panel.x(x), this.panel.y(y)];
  }

  /** Returns the line up to a time. */
  shape(time: number): Path2D {
    const complete = time >= this.path.count - 1;
    if (complete && this.whole) return this.whole;
    const { line } = this;
    const shape = new Path2D();
    for (let i = 0; i < line.length && (line[i + 2] as number) <= time; i += 4) {
      if (line[i + 3]) shape.moveTo(line[i] as number, line[i + 1] as number);
      else shape.lineTo(line[i] as number, line[i + 1] as number);
    }
    const partStep = this.clip(...this.head(Math.floor(time)), ...this.head(time));
    if (complete) {
      this.whole = shape;
    } else if (partStep) {
      shape.moveTo(partStep[0], partStep[1]);
      shape.lineTo(partStep[2], partStep[3]);
    }
    return shape;
  }

  /** Draws a dot for each step up to a time, so that their spacing shows speed. */
  drawDots(pen: Pen, time: number, radius: number): void {
    const { dots } = this;
    // One circle a call is several times quicker than one path of them all.
    for (let i = 0; i < dots.length && (dots[i + 2] as number) <= time; i += 3) {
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
  const trail = new Trail(path, panel);
  trails.set(path, { key, trail });
  return trail;
}
