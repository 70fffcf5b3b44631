// The student's path on the plot: dashed, with a ring where it first differs.
import type { Pen } from "../core/canvas";
import { clamp } from "../core/format";
import type { Point } from "../core/link";
import type { server } from "../core/protocol";
import { textSprite } from "../core/text-sprite";
import { theme, weight } from "../core/theme";
import type { Panel } from "../plot/panel";

/** Dashing a line that runs far off the plot is slow, so the path ends this many pixels out. */
const FARTHEST = 4000;

function pixelsOf(panel: Panel, points: server.CheckAnswer["points"]): Point[] {
  const pixels: Point[] = [];
  for (const [, ...point] of points) {
    const pixel = panel.pixel(point);
    const [last = pixel] = pixels.slice(-1);
    const length = Math.hypot(pixel[0] - last[0], pixel[1] - last[1]);
    if (length > FARTHEST) {
      const towards = (axis: 0 | 1): number => last[axis] + ((pixel[axis] - last[axis]) * FARTHEST) / length;
      return [...pixels, [towards(0), towards(1)]];
    }
    pixels.push(pixel);
  }
  return pixels;
}

export function drawPath(pen: Pen, panel: Panel, answer: server.CheckAnswer, label: string): void {
  const { ink } = theme();
  const size = weight();
  const pixels = pixelsOf(panel, answer.points);
  pen.save();
  pen.strokeStyle = ink;
  pen.lineWidth = 1.75 * size;
  pen.setLineDash([6 * size, 4 * size]);
  pen.beginPath();
  for (const pixel of pixels) pen.lineTo(...pixel);
  pen.stroke();
  pen.setLineDash([]);
  const wrong = pixels[answer.points.findIndex(([step]) => step === answer.step)];
  if (wrong) {
    pen.beginPath();
    pen.arc(...wrong, 5 * size, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.restore();
  const end = pixels.findLast(([x, y]) => x > 0 && x < panel.width && y > 0 && y < panel.height);
  const name = textSprite(label, ink, 13.5, 600);
  if (end) name.draw(pen, clamp(end[0], name.width, panel.width - name.width), Math.max(12, end[1] - 16 * size));
}
