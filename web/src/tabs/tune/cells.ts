// Drawing that the two maps share.
import type { Pen } from "../../core/canvas";
import { make } from "../../core/dom";
import { clamp } from "../../core/format";
import { isDark, theme, weight } from "../../core/theme";
import type { Pass, Picture } from "./stream";

/** Where a map lies, in pixels. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Returns the cell that lies a share of the way across and up a map. */
export function cellAt({ pass: { size }, cells }: Picture<Pass>, across: number, up: number): number {
  const slot = (share: number, count: number): number => clamp(Math.floor(share * count), 0, count - 1);
  return cells[slot(up, cells.length / size) * size + slot(across, size)] as number;
}

/** Returns an image with a pixel for each cell. Cells with no colour are clear. */
export function imageOf(
  { pass: { size }, cells }: Picture<Pass>,
  colours: (number[] | undefined)[],
): HTMLCanvasElement {
  const rows = cells.length / size;
  const pixels = new ImageData(size, rows);
  for (const [i, cell] of cells.entries()) {
    const colour = colours[cell];
    const at = 4 * ((rows - 1 - Math.floor(i / size)) * size + (i % size));
    if (!colour) continue;
    pixels.data.set(colour, at);
    pixels.data[at + 3] = 255;
  }
  const image = make("canvas", { width: size, height: rows });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return image;
}

export function drawImage(pen: Pen, image: HTMLCanvasElement, { left, top, width, height }: Area): void {
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, left, top, width, height);
}

/** Marks the cells with a reserved code by a texture: stripes for diverged, arrowheads for escaped, and dots for unsettled. */
export function drawTexture(
  pen: Pen,
  picture: Picture<Pass>,
  kind: "diverged" | "escaped" | "unsettled",
  area: Area,
): void {
  const { pass, cells } = picture;
  const [across, down] = [area.width / pass.size, area.height / (cells.length / pass.size)];
  pen.beginPath();
  for (let from = 0, to = 1; from < cells.length; from = to++) {
    if (cells[from] !== pass.codes[kind]) continue;
    while (to % pass.size && cells[to] === cells[from]) to++;
    const top = area.top + area.height - (Math.floor(from / pass.size) + 1) * down;
    pen.rect(area.left + (from % pass.size) * across, top, (to - from) * across, down);
  }
  pen.fillStyle = texture(pen, kind);
  pen.fill();
}

function texture(pen: Pen, kind: string): CanvasPattern {
  const side = Math.round(6 * weight() * devicePixelRatio);
  const tile = make("canvas", { width: side, height: side });
  const brush = tile.getContext("2d") as Pen;
  if (kind === "diverged") {
    for (const shift of [-side, 0, side]) {
      brush.moveTo(shift - 1, side + 1);
      brush.lineTo(shift + side + 1, -1);
    }
    brush.lineWidth = side / 7;
    brush.strokeStyle = isDark() ? "#c9716b" : "#cf6b65";
    brush.stroke();
  } else if (kind === "escaped") {
    for (const [x, y] of [
      [0.2, 0.35],
      [0.5, 0.7],
      [0.8, 0.35],
    ] as const)
      brush.lineTo(x * side, y * side);
    brush.lineWidth = side / 8;
    brush.strokeStyle = theme().faint;
    brush.stroke();
  } else {
    brush.arc(side / 2, side / 2, side / 8, 0, 2 * Math.PI);
    brush.fillStyle = `${theme().faint}90`;
    brush.fill();
  }
  const pattern = pen.createPattern(tile, "repeat") as CanvasPattern;
  pattern.setTransform(new DOMMatrix().scale(1 / devicePixelRatio));
  return pattern;
}

/** Returns the sample beside a legend's entry. The kinds that have a texture get it from the style canvas. */
export function swatch(kind: string, letter = ""): HTMLElement {
  return make("span", { className: `swatch ${kind}` }, letter);
}
