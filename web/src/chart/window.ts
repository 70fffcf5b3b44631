import type { Canvas, Pen } from "../core/canvas";
import { brief, clamp, ticks } from "../core/format";
import type { Box, Point } from "../core/link";
import { font, theme, weight } from "../core/theme";

/** Enough to tell years apart. */
const TICK_DIGITS = 7;
/** Pixels are held this near, since a canvas drops a line to a point that is too far off. */
const FARTHEST = 1e6;

const spell = (value: number): string => brief(value, TICK_DIGITS);

/** Linear axes over any box. A Chart's, by contrast, count steps from 0. */
export class ChartWindow {
  private readonly left: number;
  private readonly width: number;
  private readonly top = 20 * weight();
  private readonly height: number;
  private readonly levels: number[];

  constructor(
    canvas: Canvas,
    private readonly box: Box,
  ) {
    this.height = canvas.height - 38 * weight();
    this.levels = ticks(box[2], box[3], Math.max(4, this.height / (26 * weight())));
    this.left = (8 + 6.8 * Math.max(4, ...this.levels.map((level) => spell(level).length))) * weight();
    this.width = canvas.width - this.left - 4 * weight();
  }

  pixel([x, y]: Point): Point {
    const [left, right, bottom, top] = this.box;
    return [
      clamp(this.left + ((x - left) / (right - left)) * this.width, -FARTHEST, FARTHEST),
      clamp(this.top + ((top - y) / (top - bottom)) * this.height, -FARTHEST, FARTHEST),
    ];
  }

  /** Draws the grid and its labels. Named marks take the place of numbers along the bottom. */
  drawAxes(pen: Pen, title: string, xTitle: string, named?: [number, string][]): void {
    const size = weight();
    const [right, baseline] = [this.left + this.width, this.top + this.height + 11 * size];
    const numbers = ticks(this.box[0], this.box[1], this.width / (52 * size));
    const [grid, ink] = [`${theme().contour}48`, theme().faint];
    pen.font = font(10.5);
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (const level of this.levels) {
      const [, y] = this.pixel([0, level]);
      pen.fillStyle = grid;
      pen.fillRect(this.left, Math.round(y), this.width, 1);
      pen.fillStyle = ink;
      pen.fillText(spell(level), this.left - 5, y);
    }
    pen.fillStyle = ink;
    pen.fillText(xTitle, right, baseline);
    const free = right - pen.measureText(xTitle).width - 4 * size;
    pen.textAlign = "center";
    for (const [value, label] of named ?? numbers.map((number) => [number, spell(number)] as const)) {
      const [x] = this.pixel([value, 0]);
      pen.fillStyle = grid;
      pen.fillRect(Math.round(x), this.top, 1, this.height);
      pen.fillStyle = ink;
      if (x + pen.measureText(label).width / 2 < free) pen.fillText(label, x, baseline);
    }
    pen.textAlign = "left";
    pen.fillText(title, this.left, 8 * size);
  }

  /** Draws with all that lies outside the axes cut off. */
  within(pen: Pen, draw: () => void): void {
    pen.save();
    pen.beginPath();
    pen.rect(this.left, this.top, this.width, this.height);
    pen.clip();
    draw();
    pen.restore();
  }
}
