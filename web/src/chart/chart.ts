import { text } from "../core/boot";
import { Canvas, drawMarker, type Pen } from "../core/canvas";
import { brief, clamp, ticks } from "../core/format";
import type { Point } from "../core/link";
import { type TextSprite, textSprite } from "../core/text-sprite";
import { colour, theme, weight } from "../core/theme";

export interface Series {
  look: number;
  dashed?: boolean;
  /** 1 for the lower edge of a band, and 2 for the upper, which follows it. */
  edge?: number | false | undefined;
  count: number;
  /** The point at which the run arrived. */
  arrived?: number | undefined;
  /** Never decreasing. */
  x(i: number): number;
  y(i: number): number;
}

export interface Picture {
  series: Series[];
  logX?: boolean;
  logY?: boolean;
  title: string;
  xTitle: string;
}

/** Maps values to a line: evenly, by logarithm, or by a logarithm that passes through 0 for values of both signs. */
interface Axis {
  warp(value: number): number;
  from: number;
  to: number;
  ticks: number[];
}

/** A logarithmic axis shows at most this many decades. Anything smaller, and 0, is off the chart. */
const MOST_DECADES = 20;

/** Pixels are held this near, since a canvas drops a line to a point that is too far off. */
const FAR = 1e5;

function linearAxis(low: number, high: number, count: number): Axis {
  const [from, to] = high > low ? [low, high] : [low - 1, high + 1];
  return { warp: (value) => value, from, to, ticks: ticks(from, to, count) };
}

function logAxis(low: number, high: number, count: number): Axis {
  let to = Math.log10(high);
  let from = Math.min(to - 1, Math.max(Math.log10(low), to - MOST_DECADES));
  let decades = ticks(from, to, Math.min(count, to - from));
  if (decades.length < 2) {
    // One label gives no scale.
    if (Math.floor(to) <= Math.ceil(from)) [from, to] = [Math.floor(from), Math.ceil(to)];
    decades = [Math.ceil(from), Math.floor(to)];
  }
  return { warp: (value) => Math.log10(Math.max(0, value)), from, to, ticks: decades.map((n) => 10 ** n) };
}

function signedAxis(low: number, high: number, count: number): Axis {
  const reach = Math.log10(Math.max(-low, high));
  const unit = 10 ** Math.floor(Math.min(0, reach - 2));
  const warp = (value: number): number => Math.asinh(value / unit) / Math.LN10;
  const [from, to] = [warp(low), Math.max(warp(high), warp(low) + 0.1)];
  const marks = ticks(from, to, Math.min(count, Math.max(1, to - from)));
  const values = marks.map((n) => Math.sign(n) * unit * 10 ** Math.abs(Math.round(n)));
  const within = [...new Set(values)].filter((value) => warp(value) >= from && warp(value) <= to);
  return { warp, from, to, ticks: within.length < 2 ? [low, high] : within };
}

/** Keeps the first, least, greatest and last value in each column of pixels, as x, y, x, y, … */
function thin(series: Series, column: (x: number) => number): number[] {
  const kept: number[] = [];
  for (let i = 0; i < series.count;) {
    const at = column(series.x(i));
    // Leap to the end of this column, so that only comparisons are made for each of 100,000 steps.
    let end = i + 1;
    for (let leap = 1; leap >= 1;) {
      const fits = end + leap <= series.count && column(series.x(end + leap - 1)) < at + 1;
      if (fits) end += leap;
      leap = fits ? 2 * leap : leap / 2;
    }
    let [least, greatest] = [i, i];
    let [low, high] = [series.y(i), series.y(i)];
    for (let k = i + 1; k < end; k++) {
      const y = series.y(k);
      if (y < low) [least, low] = [k, y];
      else if (y > high) [greatest, high] = [k, y];
    }
    kept.push(at, least < greatest ? low : high);
    if (least !== greatest) kept.push(column(series.x(end - 1)), least < greatest ? high : low);
    i = end;
  }
  return kept;
}

/** Makes a line the pen's path, less the points that are too close to the last to be seen. */
function trace(pen: Pen, line: number[], row: (y: number) => number): void {
  pen.beginPath();
  for (let i = 0, lastX = Number.NaN, lastY = Number.NaN; i < line.length; i += 2) {
    const x = line[i] as number;
    const y = row(line[i + 1] as number);
    if (x - lastX < 2 && Math.abs(y - lastY) < 0.5 && i + 2 < line.length) continue;
    pen.lineTo(x, y);
    lastX = x;
    lastY = y;
  }
}

function verticalAxis(lines: number[][], arrivals: number[], log: boolean, count: number): Axis {
  let [low, high, lowPositive] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  let opening = Math.max(0, ...arrivals.map(Math.abs));
  for (const line of lines) {
    opening = Math.max(opening, Math.abs(line[1] ?? 0));
    for (let i = 1; i < line.length; i += 2) {
      const y = line[i] as number;
      [low, high] = [Math.min(low, y), Math.max(high, y)];
      if (y > 0) lowPositive = Math.min(lowPositive, y);
    }
  }
  // A run that blows up leaves by the top, in place of squashing the others flat.
  const ceiling = opening ? opening * (log ? 1e6 : 20) : Number.POSITIVE_INFINITY;
  [low, high] = [Math.max(low, -ceiling), Math.min(high, ceiling)];
  if (log && low < 0) return signedAxis(low, high, count);
  return log && high > 0 ? logAxis(lowPositive, high, count) : linearAxis(Math.min(0, low), high, count);
}

/** A line chart with one colour and marker for each run. */
export class Chart {
  private readonly canvas: Canvas;
  private across: Axis = linearAxis(0, 1, 1);
  private left = 0;
  private width = 1;

  constructor(element: HTMLCanvasElement, resized: () => void) {
    this.canvas = new Canvas(element, () => setTimeout(resized)); // The plot's first picture must not wait for a chart.
  }

  /** Returns the pixel of a value on the horizontal axis. */
  column = (x: number): number => {
    const { warp, from, to } = this.across;
    return this.left + ((Math.max(from, warp(x)) - from) / (to - from)) * this.width;
  };

  draw({ series, logX, logY, title, xTitle }: Picture): void {
    const pen = this.canvas.begin();
    const drawn = series.filter((line) => line.count > 0);
    if (!pen || !drawn.length) return;
    const size = weight();
    const [top, bottom] = [20 * size, this.canvas.height - 18 * size];
    [this.left, this.width] = [44 * size, this.canvas.width - 52 * size];
    const last = Math.max(1, ...drawn.map((line) => line.x(line.count - 1)));
    const first = Math.min(...drawn.map((line) => line.x(0) || line.x(1) || 1));
    const count = this.width / (60 * size);
    this.across = logX ? logAxis(first, Math.max(last, 10 * first), count) : linearAxis(0, last, count);
    const lines = drawn.map((line) => thin(line, this.column));
    const arrivals = drawn.flatMap((line) => (line.arrived === undefined ? [] : line.y(line.count - 1)));
    const up = verticalAxis(lines, arrivals, Boolean(logY), Math.max(2, (bottom - top) / (26 * size)));
    const row = (y: number): number =>
      clamp(bottom - ((up.warp(y) - up.from) / (up.to - up.from)) * (bottom - top), -FAR, FAR);
    this.drawFrame(pen, up.ticks, row, bottom, title, xTitle);
    pen.lineJoin = "bevel";
    // A curve that leaves the chart is cut off. Along the edge it would look as if it had converged.
    pen.save();
    pen.beginPath();
    pen.rect(0, top - 2, this.canvas.width, bottom - top + 4);
    pen.clip();
    for (const [k, { look, dashed, edge }] of drawn.entries()) {
      trace(pen, lines[k] ?? [], row);
      if (edge === 2) {
        const lower = lines[k - 1] ?? [];
        for (let i = lower.length - 2; i >= 0; i -= 2) pen.lineTo(lower[i] as number, row(lower[i + 1] as number));
        pen.fillStyle = `${colour(look)}28`;
        pen.fill();
      }
      if (edge) continue;
      pen.setLineDash(dashed ? [4, 3] : []);
      // Lines no wider than a device pixel take the rasteriser's fast path, which a jagged one needs.
      pen.lineWidth = size === 1 && devicePixelRatio === 1 ? 0.99 : 1.25 * size;
      pen.strokeStyle = colour(look);
      pen.stroke();
    }
    pen.restore();
    for (const [k, line] of drawn.entries()) if (!line.edge) this.mark(pen, line, lines[k] ?? [], row, [top, bottom]);
    if (drawn.some((line) => line.arrived !== undefined)) {
      const key = textSprite(text("chart.arrives"), theme().faint, 10.5);
      if (key.width + textSprite(title, theme().faint, 10.5).width < this.width - 12)
        key.draw(pen, this.left + this.width, 8 * size, 1);
    }
  }

  /** Puts a run's marker where it arrived, in a ring, or else at its end. An arrow shows where it leaves the chart. */
  private mark(pen: Pen, series: Series, line: number[], row: (y: number) => number, [top, bottom]: Point): void {
    const size = weight();
    const isOn = (y: number): boolean => y >= top - 2 && y <= bottom + 2;
    const at = Math.min(series.arrived ?? series.count, series.count - 1);
    let [x, y] = [this.column(series.x(at)), row(series.y(at))];
    const end = row(line.at(-1) ?? 0);
    if (!isOn(end)) {
      let last = line.length - 2;
      while (last > 0 && !isOn(row(line[last + 1] as number))) last -= 2;
      const [edge, outward] = end > bottom ? [bottom, 1] : [top, -1];
      textSprite(outward > 0 ? "↓" : "↑", colour(series.look), 13, 700).draw(
        pen,
        (line[last] as number) + 8 * size,
        edge - 4 * outward * size,
      );
      if (!isOn(y)) [x, y] = [line[last] as number, edge];
    }
    y = clamp(y, top, bottom);
    drawMarker(pen, series.look, x, y, 3.6 * size);
    if (series.arrived === undefined) return;
    pen.beginPath();
    pen.arc(x, y, 6.5 * size, 0, 2 * Math.PI);
    pen.lineWidth = size;
    pen.strokeStyle = colour(series.look);
    pen.stroke();
  }

  private drawFrame(
    pen: Pen,
    marks: number[],
    row: (y: number) => number,
    bottom: number,
    title: string,
    xTitle: string,
  ): void {
    const size = weight();
    const right = this.left + this.width;
    const words = (content: string): TextSprite => textSprite(content, theme().faint, 10.5);
    pen.fillStyle = `${theme().contour}48`;
    for (const mark of marks) {
      pen.fillRect(this.left, Math.round(row(mark)), this.width, 1);
      words(brief(mark)).draw(pen, this.left - 5, row(mark), 1);
    }
    const free = right - words(xTitle).width - 14 * size;
    const clear = this.across.ticks.filter((mark) => this.column(mark) < free);
    // Two numbers matter more than the axis's name.
    if (clear.length > 1) words(xTitle).draw(pen, right + 8 * size, bottom + 11 * size, 1);
    for (const mark of clear.length > 1 ? clear : this.across.ticks) {
      words(brief(mark)).draw(pen, Math.min(this.column(mark), right - 6 * size), bottom + 11 * size);
    }
    words(title).draw(pen, this.left, 8 * size, 0);
  }
}
