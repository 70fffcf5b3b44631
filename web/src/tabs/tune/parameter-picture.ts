// Draws a hyperparameter map.

import { type Scale, shareOf } from "../../controls/scale";
import { text } from "../../core/boot";
import { drawMarker, drawText, type Pen } from "../../core/canvas";
import { brief, clamp, round, ticks } from "../../core/format";
import type { Point } from "../../core/link";
import type { sweep } from "../../core/protocol";
import { blend, font, isDark, theme, weight } from "../../core/theme";
import { type Area, cellAt, drawImage, drawTexture, imageOf } from "./cells";
import type { Picture } from "./stream";

/** Colours from best to worst. Lightness alone orders them, and the best stands out most from the page. */
export function ramp(): string[] {
  return isDark()
    ? ["#f4f6c3", "#86d0b4", "#3a97b5", "#2a5a94", "#222f55"]
    : ["#16356f", "#2274ab", "#4fb3bf", "#aedcb9", "#f1f3c6"];
}

function shade(share: number): number[] {
  const stops = ramp();
  const along = share * (stops.length - 1);
  const i = Math.min(Math.floor(along), stops.length - 2);
  return blend(stops[i] as string, stops[i + 1] as string, along - i);
}

/** Returns the number that a cell stands for. */
function valueIn({ legend: { best, worst }, codes }: sweep.Pass, cell: number): number {
  return best ** (1 - cell / codes.worst) * worst ** (cell / codes.worst);
}

/** Returns the part of a canvas inside the axes. */
export function areaWithin(width: number, height: number): Area {
  const size = weight();
  return { left: 36 * size, top: 6 * size, width: width - 42 * size, height: height - 23 * size };
}

function pixelOf({ x, y }: sweep.Pass, area: Area, values: Point): Point {
  const up = y ? shareOf(y, values[1]) : 0;
  return [area.left + shareOf(x, values[0]) * area.width, area.top + (1 - up) * area.height];
}

export function isOnMap({ x, y }: sweep.Pass, values: Point): boolean {
  return [x, y].every((axis, i) => !axis || (axis.from <= (values[i] as number) && (values[i] as number) <= axis.to));
}

function marksOf({ scale, from, to }: Scale, count: number): number[] {
  if (scale === "linear") return ticks(from, to, count);
  const decades = (low: number, high: number): number[] =>
    ticks(low - 1e-9, high + 1e-9, Math.min(count, high - low + 0.5)).map((power) => round(10 ** power, 1));
  if (scale === "log") return decades(Math.log10(from), Math.log10(to));
  const nines = decades(Math.log10(1 - to), 0).map((gap) => round(1 - gap, 15));
  return count > 2 * nines.length ? [0.7, ...nines] : nines;
}

function drawAxes(pen: Pen, pass: sweep.Pass, area: Area): void {
  const [size, { faint, ink, contour }] = [weight(), theme()];
  const [right, bottom] = [area.left + area.width, area.top + area.height];
  const { best, worst } = pass.legend;
  pen.lineWidth = 1;
  pen.strokeStyle = contour;
  pen.strokeRect(area.left, area.top, area.width, area.height);
  pen.font = font(10.5);
  pen.fillStyle = faint;
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  for (const mark of marksOf(pass.x, area.width / (38 * size))) {
    const [x] = pixelOf(pass, area, [mark, 0]);
    pen.fillRect(x - 0.5, bottom, 1, 3 * size);
    if (x < right - 24 * size) pen.fillText(brief(mark, 15), x, bottom + 10.5 * size);
  }
  pen.textAlign = "right";
  const markRow = (label: string, y: number): void => {
    pen.fillRect(area.left - 3 * size, y - 0.5, 3 * size, 1);
    if (y > area.top + 15 * size) pen.fillText(label, area.left - 5 * size, y, area.left - 5 * size);
  };
  if (pass.y) {
    for (const mark of marksOf(pass.y, area.height / (20 * size))) {
      markRow(brief(mark, 15), pixelOf(pass, area, [0, mark])[1]);
    }
  } else if (best !== worst) {
    for (const cell of [0, pass.codes.worst / 2, pass.codes.worst]) {
      markRow(spell(pass, cell), barTop(pass, cell, area));
    }
  }
  pen.font = `italic ${14 * size}px Georgia, serif`;
  pen.fillStyle = ink;
  pen.fillText(pass.x.symbol, right, bottom + 9 * size);
  const symbol = pass.y?.symbol ?? "";
  const end = area.left - 6 * size;
  // A typed rule's parameter may be a word that is too wide for the margin.
  if (pen.measureText(symbol).width < end) pen.fillText(symbol, end, area.top + 3 * size);
  else drawLabel(pen, `↑ ${symbol}`, [area.left, area.top], area);
}

/** Spells a cell's number in no more digits than a shade can tell. */
export function spell(pass: sweep.Pass, cell: number): string {
  const value = valueIn(pass, cell);
  return pass.legend.quantity === "steps" ? String(Math.round(value)) : brief(value, 2);
}

/** On a map of one parameter, a cell is a bar that is taller for a greater number. */
function barTop({ legend, codes }: sweep.Pass, cell: number, area: Area): number {
  const share = legend.best > legend.worst ? 1 - cell / codes.worst : cell / codes.worst;
  return area.top + area.height * (0.88 - 0.7 * share);
}

function drawBars(pen: Pen, { pass, cells }: Picture<sweep.Pass>, area: Area): void {
  const edge = (i: number): number => Math.round(area.left + (i * area.width) / pass.size);
  for (const [i, cell] of cells.entries()) {
    if (cell > pass.codes.worst) continue;
    const top = barTop(pass, cell, area);
    pen.fillStyle = `rgb(${shade(cell / pass.codes.worst)})`;
    pen.fillRect(edge(i), top, edge(i + 1) - edge(i), area.top + area.height - top);
  }
}

/** Strokes the current path so that it shows on any shade. */
function strokeHaloed(pen: Pen, dashes: number[] = []): void {
  pen.lineWidth = 3.5 * weight();
  pen.strokeStyle = `${theme().paper}d0`;
  pen.stroke();
  pen.setLineDash(dashes);
  pen.lineWidth = 1.4 * weight();
  pen.strokeStyle = theme().ink;
  pen.stroke();
  pen.setLineDash([]);
}

/** Writes a label to the left of a point, or as near to that as the map has room for. */
function drawLabel(pen: Pen, label: string, [x, y]: Point, area: Area): void {
  const margin = 9 * weight();
  pen.font = font(10.5, 600);
  pen.textAlign = "right";
  const right = Math.max(x - margin, area.left + pen.measureText(label).width + 3);
  drawText(pen, label, right, clamp(y, area.top + margin, area.top + area.height - margin), theme().ink);
}

function drawTheory(pen: Pen, pass: sweep.Pass, area: Area): void {
  if (!pass.theory) return;
  const { boundary, best } = pass.theory;
  const line = boundary.filter((point) => isOnMap(pass, point)).map((point) => pixelOf(pass, area, point));
  if (!pass.y && line[0]) line.push([line[0][0], area.top]);
  pen.beginPath();
  for (const point of line) pen.lineTo(...point);
  strokeHaloed(pen, [4, 3]);
  const end = line.at(-1);
  // A line that runs across the map has its label above it.
  const across = end && end[0] > area.left + area.width - 1;
  if (end) drawLabel(pen, text("tune.limit"), [end[0], end[1] - (across ? 9 * weight() : 0)], area);
  if (!best || !isOnMap(pass, best)) return;
  const [x, level] = pixelOf(pass, area, best);
  const [y, arm] = [pass.y ? level : level - 9 * weight(), 4.5 * weight()];
  pen.beginPath();
  pen.moveTo(x - arm, y);
  pen.lineTo(x + arm, y);
  pen.moveTo(x, y - arm);
  pen.lineTo(x, y + arm);
  strokeHaloed(pen);
  const below = Math.max(y + (across ? 13 * weight() : 0), area.top + 23 * weight());
  drawLabel(pen, text("tune.best"), [x, below], area);
}

const images = new WeakMap<object, { dark: boolean; image: HTMLCanvasElement }>();

function drawShades(pen: Pen, picture: Picture<sweep.Pass>, area: Area): void {
  const { worst } = picture.pass.codes;
  let kept = images.get(picture);
  if (kept?.dark !== isDark()) {
    const shades = Array.from({ length: worst + 1 }, (_, cell) => shade(cell / worst));
    kept = { dark: isDark(), image: imageOf(picture, shades) };
    images.set(picture, kept);
  }
  drawImage(pen, kept.image, area);
}

export function drawMap(pen: Pen, picture: Picture<sweep.Pass>, area: Area): void {
  if (picture.pass.y) drawShades(pen, picture, area);
  else drawBars(pen, picture, area);
  drawTexture(pen, picture, "diverged", area);
  drawTexture(pen, picture, "escaped", area);
  drawTexture(pen, picture, "unsettled", area);
  drawAxes(pen, picture.pass, area);
  drawTheory(pen, picture.pass, area);
}

/** Draws the run's own place. Off the map it waits at the edge, in a dashed ring. */
export function drawRun(pen: Pen, picture: Picture<sweep.Pass>, area: Area, values: Point, look: number): void {
  const { pass } = picture;
  let [x, y] = pixelOf(pass, area, values);
  if (!pass.y) {
    const cell = cellAt(picture, shareOf(pass.x, values[0]), 0);
    y = barTop(pass, Math.min(cell, pass.codes.worst), area);
  }
  pen.beginPath();
  pen.arc(x, y, 6.5 * weight(), 0, 2 * Math.PI);
  pen.fillStyle = theme().paper;
  pen.fill();
  strokeHaloed(pen, isOnMap(pass, values) ? [] : [2, 2]);
  drawMarker(pen, look, x, y, 3.4 * weight());
}
