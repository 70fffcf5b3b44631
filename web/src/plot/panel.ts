import { boot } from "../core/boot";
import { clamp } from "../core/format";
import type { Box, Point } from "../core/link";
import type { plan } from "../core/protocol";
import type { Run } from "../core/store";
import { weight } from "../core/theme";
import type { Path } from "../net/frames";
import { Trail } from "./trail";
import { curveView } from "./viewport";

/** One plot on the canvas: a rectangle, the runs in it, and the mapping between the plane and pixels. */
export class Panel {
  /** Pixels per unit, across and up. They differ only on a curve. */
  scale: number;
  scaleY: number;
  /** Set if the axes are a variable and J, and not x and y. */
  readonly curve: plan.Curve | undefined;
  private readonly centre: Point;

  constructor(
    readonly left: number,
    readonly top: number,
    readonly width: number,
    readonly height: number,
    box: Box,
    readonly runs: Run[],
  ) {
    // Contours cover only so long or tall a plot. Past that, the viewport is cropped.
    const aspect = clamp(width / height, boot.limits.tallestPlot, boot.limits.widestPlot);
    const shownWidth = Math.max(box[1] - box[0], (box[3] - box[2]) * aspect);
    this.scale = this.scaleY = Math.max(width, height * aspect) / shownWidth;
    this.centre = [(box[0] + box[1]) / 2, (box[2] + box[3]) / 2];
  }

  /** Pixels from the panel's own left edge. */
  x(x: number): number {
    return this.width / 2 + (x - this.centre[0]) * this.scale;
  }

  /** Pixels from the panel's own top edge. */
  y(y: number): number {
    return this.height / 2 - (y - this.centre[1]) * this.scaleY;
  }

  /** Returns the pixel of a point: x, y and, where it is known, J. */
  pixel(point: readonly number[]): Point {
    return [this.x(point[0] as number), this.y(point[1] as number)];
  }

  /** Returns the point of the plane at a pixel of the panel. */
  pointAt(x: number, y: number): Point {
    return this.valuesAt(x, y);
  }

  /** Returns what the two axes read at a pixel. */
  valuesAt(x: number, y: number): Point {
    return [this.centre[0] + (x - this.width / 2) / this.scale, this.centre[1] - (y - this.height / 2) / this.scaleY];
  }

  /** All that the panel shows, which is more than the link's box along one axis. */
  get visible(): Box {
    const [left, top] = this.valuesAt(0, 0);
    const [right, bottom] = this.valuesAt(this.width, this.height);
    return [left, right, bottom, top];
  }

  /** The same for two panels only if they put every point at the same pixel. */
  get view(): string {
    return `${this.width} ${this.height} ${this.scale} ${this.scaleY} ${this.centre}`;
  }

  /** Returns the pixel of a point, held inside the panel by a margin. */
  pinned(point: Point, margin: number): Point {
    return this.inside(this.pixel(point), margin);
  }

  inside([x, y]: Point, margin: number): Point {
    return [clamp(x, margin, this.width - margin), clamp(y, margin, this.height - margin)];
  }

  trail(path: Path): Trail {
    return new Trail(path, this);
  }
}

const GAP = 4;

/** The strip above each panel of several, for its run's name. */
export function titleHeight(): number {
  return Math.round(26 * weight());
}

/** Lays out one panel for all runs, or one for each in the grid that draws them largest. */
export function layOut(width: number, height: number, box: Box, runs: Run[], sideBySide: boolean): Panel[] {
  const Kind = curveView()?.Panel ?? Panel;
  // A curve stretches to any shape, and looks best about this wide for its height.
  const shape = Kind === Panel ? (box[1] - box[0]) / (box[3] - box[2]) : 1.4;
  if (!sideBySide || runs.length < 2) return [new Kind(0, 0, width, height, box, runs)];
  const title = titleHeight();
  const size = (columns: number): Point => {
    const across = Math.floor((width + GAP) / columns) - GAP;
    // Any taller, and a panel would crop the viewport.
    const down = Math.min(height / Math.ceil(runs.length / columns) - title, across / boot.limits.tallestPlot);
    return [across, Math.max(1, Math.floor(down))];
  };
  const fit = (columns: number): number => {
    const [across, down] = size(columns);
    return Math.min(across / shape, down) * Math.sqrt(across * down);
  };
  const columns = runs.reduce((best, _, i) => (fit(i + 1) > fit(best) ? i + 1 : best), 1);
  const [across, down] = size(columns);
  return runs.map(
    (run, i) =>
      new Kind((i % columns) * (across + GAP), title + Math.floor(i / columns) * (down + title), across, down, box, [
        run,
      ]),
  );
}
