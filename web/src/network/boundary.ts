// The decision boundary between two classes in a plane.
import type { Pen } from "../core/canvas";
import type { plan } from "../core/protocol";
import { blend, colour, theme } from "../core/theme";
import type { Moment } from "./predictions";
import type { Picture } from "./progress";

/** While the race plays, pictures have at most this many pixels a side. At rest they have the screen's own, up to the second. */
const MOVING_SIDE = 128;
const RESTING_SIDE = 640;
const SHADES = 64;
/** The log-odds that get the deepest shade. */
const SURE = 5;

const shadesByColour = new Map<string, Uint32Array>();

function logOdds({ cells, scale }: Picture, cell: number): number {
  const root = (cells[cell] as number) / 127.5 - 1;
  return root * Math.abs(root) * scale;
}

/** Class 0 is grey and class 1 has the run's colour. Both fade to the paper where the run is unsure. */
function shadesOf(look: number): Uint32Array {
  const known = shadesByColour.get(colour(look));
  if (known) return known;
  const { paper, faint } = theme();
  const shades = Array.from({ length: 2 * SHADES + 1 }, (_, i) => {
    const sureness = Math.abs(i / SHADES - 1) ** 0.6;
    const depth = i < SHADES ? 0.02 + 0.1 * sureness : 0.14 + 0.22 * sureness;
    return [...blend(paper, i < SHADES ? faint : colour(look), depth), 255];
  });
  const packed = new Uint32Array(new Uint8Array(shades.flat()).buffer);
  shadesByColour.set(colour(look), packed);
  return packed;
}

/** Stretches each row of a square grid to a length by Catmull–Rom splines, and returns the rows as columns. */
function stretch(values: Float32Array, count: number, length: number): Float32Array {
  const rows = values.length / count;
  const stretched = new Float32Array(rows * length);
  for (let i = 0; i < length; i++) {
    const place = ((i + 0.5) / length) * (count - 1);
    const b = Math.floor(place);
    const t = place - b;
    const a = Math.max(0, b - 1);
    const c = b + 1;
    const d = Math.min(count - 1, b + 2);
    const wa = (-t * (1 - t) ** 2) / 2;
    const wd = (-t * t * (1 - t)) / 2;
    const wc = t * (0.5 + t * (2 - 1.5 * t));
    const wb = 1 - wa - wc - wd;
    for (let row = 0, at = 0; row < rows; row++, at += count) {
      const near = wb * (values[at + b] as number) + wc * (values[at + c] as number);
      stretched[i * rows + row] = near + wa * (values[at + a] as number) + wd * (values[at + d] as number);
    }
  }
  return stretched;
}

function shade({ before, after, share }: Moment, look: number, side: number): ImageData {
  const grid = new Float32Array(before.cells.length);
  for (let i = 0; i < grid.length; i++) grid[i] = logOdds(before, i) * (1 - share) + logOdds(after, i) * share;
  const count = Math.sqrt(grid.length);
  const odds = stretch(stretch(grid, count, side), count, side);
  const [image, shades, [red = 0, green = 0, blue = 0]] = [
    new ImageData(side, side),
    shadesOf(look),
    blend(colour(look), theme().paper, 0),
  ];
  const [pixels, bytes] = [new Uint32Array(image.data.buffer), image.data];
  const reach = Math.max(0.9, side / 230);
  for (let y = 0; y < side; y++) {
    const up = y + 1 < side ? side : -side;
    const out = (side - 1 - y) * side;
    for (let x = 0, i = y * side; x < side; x++, i++) {
      const value = odds[i] as number;
      const level = (SHADES + value * (SHADES / SURE)) | 0;
      pixels[out + x] = shades[Math.max(0, Math.min(2 * SHADES, level))] as number;
      // The value over its slope is the distance in pixels to the boundary, which gets a smooth line.
      const across = (odds[x + 1 < side ? i + 1 : i - 1] as number) - value;
      const along = (odds[i + up] as number) - value;
      const slope = across * across + along * along;
      if (value * value >= slope * reach * reach) continue;
      const ink = Math.min(1, reach - Math.abs(value) / Math.sqrt(slope));
      const at = 4 * (out + x);
      bytes[at] = (bytes[at] as number) * (1 - ink) + red * ink;
      bytes[at + 1] = (bytes[at + 1] as number) * (1 - ink) + green * ink;
      bytes[at + 2] = (bytes[at + 2] as number) * (1 - ink) + blue * ink;
    }
  }
  return image;
}

/** Draws the training rows: rings for class 0, and dots for class 1. */
export function drawRows(pen: Pen, side: number, { points = [], reach }: plan.Network): void {
  const radius = Math.min(3.4, Math.max(1.2, side / 125));
  pen.strokeStyle = theme().faint;
  pen.lineWidth = 0.42 * radius;
  for (const [x, y, label] of points.filter(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) < reach)) {
    pen.beginPath();
    pen.arc(((1 + x / reach) * side) / 2, ((1 - y / reach) * side) / 2, radius, 0, 2 * Math.PI);
    pen.fillStyle = label ? theme().ink : theme().paper;
    pen.fill();
    if (!label) pen.stroke();
  }
}

/** Fills a panel's canvas. The browser stretches it to the panel, which it can do off the main thread. */
export function drawBoundary(canvas: HTMLCanvasElement, side: number, moment: Moment, look: number): void {
  const resting = moment.before.accuracy !== undefined;
  const pixels = Math.max(2, Math.min(Math.round(side * devicePixelRatio), resting ? RESTING_SIDE : MOVING_SIDE));
  if (canvas.width !== pixels || canvas.height !== pixels) Object.assign(canvas, { width: pixels, height: pixels });
  canvas.getContext("2d")?.putImageData(shade(moment, look, pixels), 0, 0);
}
