// Draws a basin map on the plot.

import { drawText, type Pen } from "../../core/canvas";
import type { sweep } from "../../core/protocol";
import { store } from "../../core/store";
import { font, isDark, theme, weight } from "../../core/theme";
import type { Panel } from "../../plot/panel";
import { type Area, cellAt, drawImage, drawTexture, imageOf } from "./cells";
import { hueOf, letterOf, numberPlaces, OTHER_HUE, TINT } from "./places";
import type { Picture } from "./stream";

/** Pixels between the letters that are scattered over basins. */
const LETTER_SPACING = 84;
/** Only the places with the largest basins are labelled: a level valley has hundreds. */
const MOST_LABELS = 24;

const prepared = new WeakMap<object, { numbers: number[]; image: HTMLCanvasElement }>();

function prepare(picture: Picture<sweep.BasinPass>): { numbers: number[]; image: HTMLCanvasElement } {
  let kept = prepared.get(picture);
  if (!kept) {
    const numbers = numberPlaces(picture.pass);
    const colours = numbers.map(hueOf);
    colours[picture.pass.codes.elsewhere] = OTHER_HUE;
    kept = { numbers, image: imageOf(picture, colours) };
    prepared.set(picture, kept);
  }
  return kept;
}

const strips = new WeakMap<object, Picture<sweep.BasinPass>>();

/** Returns a map's one row along a curve's variable. */
function stripOf(picture: Picture<sweep.BasinPass>): Picture<sweep.BasinPass> {
  const { pass, cells } = picture;
  let strip = strips.get(picture);
  if (!strip) {
    const upright = store.scene?.surface.variable === "y";
    const row = upright ? cells.filter((_, i) => i % pass.size === 0) : cells.slice(0, pass.size);
    strip = { ...picture, cells: row, pass: { ...pass, size: row.length } };
    strips.set(picture, strip);
  }
  return strip;
}

/** Writes a basin's letter wherever it is wide enough, so that colour is not the only way to tell it. */
function scatterLetters(
  pen: Pen,
  picture: Picture<sweep.BasinPass>,
  numbers: number[],
  area: Area,
  panel: Panel,
): void {
  const [spacing, reach] = [LETTER_SPACING * weight() * (panel.width < 500 ? 0.7 : 1), 6 * weight()];
  const at = (x: number, y: number): number =>
    cellAt(picture, (x - area.left) / area.width, 1 - (y - area.top) / area.height);
  // The letters lie on a lattice that moves with the map.
  const first = (edge: number): number => edge + (Math.max(0, Math.floor(-edge / spacing)) + 0.6) * spacing;
  pen.font = font(10.5);
  pen.fillStyle = `${theme().faint}c0`;
  for (let x = first(area.left); x < Math.min(panel.width, area.left + area.width); x += spacing) {
    for (let y = first(area.top); y < Math.min(panel.height - 3 * reach, area.top + area.height); y += spacing) {
      const cell = at(x, y);
      const place = numbers[cell];
      const alike = [-reach, reach].every((shift) => at(x + shift, y) === cell && at(x, y + shift) === cell);
      if (place !== undefined && alike) pen.fillText(letterOf(place), x, y);
    }
  }
}

/** A map made for another viewport is drawn at its own coordinates, so it pans and zooms at once. */
export function drawBasins(pen: Pen, panel: Panel, map: Picture<sweep.BasinPass>): void {
  const picture = panel.curve ? stripOf(map) : map;
  const { numbers, image } = prepare(picture);
  const { box, places } = picture.pass;
  const [top, bottom] = panel.curve ? [0, panel.height] : [panel.y(box[3]), panel.y(box[2])];
  const area = { left: panel.x(box[0]), top, width: panel.x(box[1]) - panel.x(box[0]), height: bottom - top };
  pen.save();
  pen.globalAlpha = TINT;
  // These blends colour the contour lines without washing them out.
  pen.globalCompositeOperation = isDark() ? "screen" : "multiply";
  drawImage(pen, image, area);
  pen.globalCompositeOperation = "source-over";
  pen.globalAlpha = 0.5;
  drawTexture(pen, picture, "diverged", area);
  drawTexture(pen, picture, "escaped", area);
  pen.globalAlpha = 1;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  scatterLetters(pen, picture, numbers, area, panel);
  pen.font = font(panel.width < 500 ? 11 : 13, 700);
  const reached = [...places.entries()].filter(([, { share }]) => share > 0);
  for (const [i, { at }] of reached.sort(([, a], [, b]) => b.share - a.share).slice(0, MOST_LABELS)) {
    const [[x, y], offset] = [panel.pixel(at), 13 * weight()];
    drawText(pen, letterOf(numbers[i] ?? 0), x - offset, y + offset, theme().ink);
  }
  pen.restore();
}
