import { drawText, type Pen } from "../core/canvas";
import { brief, ticks } from "../core/format";
import type { Scene } from "../core/store";
import { blend, font, theme, weight } from "../core/theme";
import type { ContourMap, Region } from "../net/frames";
import type { Panel } from "./panel";

function outline(region: Region, map: ContourMap, panel: Panel): Path2D {
  const [left, bottom] = [panel.x(map.box[0]), panel.y(map.box[2])];
  const [across, up] = [panel.x(map.box[1]) - left, panel.y(map.box[3]) - bottom];
  const shape = new Path2D();
  for (const ring of region) {
    shape.moveTo(left + (ring[0] as number) * across, bottom + (ring[1] as number) * up);
    for (let i = 2; i < ring.length; i += 2) {
      shape.lineTo(left + (ring[i] as number) * across, bottom + (ring[i + 1] as number) * up);
    }
    shape.closePath();
  }
  return shape;
}

/** Draws filled contours. A map made for another viewport is drawn at its own coordinates, so it pans and zooms at once. */
export function drawContours(pen: Pen, panel: Panel, map: ContourMap): void {
  const { low, high, contour } = theme();
  const shapes = map.bands.map((band) => outline(band, map, panel));
  pen.fillStyle = low;
  pen.fillRect(0, 0, panel.width, panel.height);
  for (const [i, shape] of shapes.entries()) {
    // Cutting out the next band paints each pixel once. The lines then cover the seams.
    const strip = new Path2D(shape);
    strip.addPath(shapes[i + 1] ?? new Path2D());
    pen.fillStyle = `rgb(${blend(low, high, (i + 1) / shapes.length)})`;
    pen.fill(strip, "evenodd");
  }
  pen.strokeStyle = contour;
  // Lines no wider than a device pixel take the rasteriser's fast path.
  pen.lineWidth = 0.99 / devicePixelRatio;
  for (const shape of shapes) pen.stroke(shape);
  if (map.undefinedRegion.length) hatch(pen, panel, outline(map.undefinedRegion, map, panel));
}

export function hatch(pen: Pen, panel: Panel, shape: Path2D): void {
  pen.save();
  pen.fillStyle = theme().paper;
  pen.fill(shape, "evenodd");
  pen.clip(shape, "evenodd");
  pen.beginPath();
  for (let x = -panel.height; x < panel.width; x += 9) {
    pen.moveTo(x, panel.height);
    pen.lineTo(x + panel.height, 0);
  }
  pen.lineWidth = 1;
  pen.stroke();
  pen.restore();
}

export function drawAxes(pen: Pen, panel: Panel, scene: Scene): void {
  const [left, right, bottom, top] = panel.visible;
  const [size, { faint }] = [weight(), theme()];
  // One spacing for both axes shows that their scales are equal.
  const spacing = Math.max(64 * size, Math.min(panel.width, panel.height) / 7);
  pen.font = font(panel.width < 420 ? 9.5 : 11);
  pen.textAlign = "center";
  pen.textBaseline = "bottom";
  for (const value of ticks(left, right, panel.width / spacing)) {
    const x = panel.x(value);
    if (x < 30 * size || x > panel.width - 34 * size) continue;
    drawText(pen, brief(value, 13), x, panel.height - 6 * size, faint);
    pen.fillRect(x - 0.5, panel.height - 4 * size, 1, 4 * size);
  }
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  for (const value of ticks(bottom, top, (panel.height / spacing) * (scene.curve ? 1.5 : 1))) {
    const y = panel.y(value);
    if (y < 34 * size || y > panel.height - 26 * size) continue;
    drawText(pen, brief(value, 13), 7 * size, y, faint);
    pen.fillRect(0, y - 0.5, 4 * size, 1);
  }
  pen.font = `italic ${15 * size}px Georgia, serif`;
  const [across = "x", up = "y"] = scene.curve ? [scene.surface.variable, "J"] : [];
  drawText(pen, up, 7 * size, 12 * size, faint);
  drawText(pen, across, panel.width - 15 * size, panel.height - 13 * size, faint);
}

export function drawMinima(pen: Pen, panel: Panel, scene: Scene): void {
  const arm = 5 * weight();
  pen.beginPath();
  for (const minimum of scene.surface.minima.slice(0, 8)) {
    const [x, y] = panel.pixel(minimum);
    pen.moveTo(x - arm, y);
    pen.lineTo(x + arm, y);
    pen.moveTo(x, y - arm);
    pen.lineTo(x, y + arm);
  }
  pen.lineWidth = 1.5 * weight();
  pen.strokeStyle = theme().faint;
  pen.stroke();
}
