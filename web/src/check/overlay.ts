// The student's path on the plot: dashed, with a ring where it first differs.
import type { Pen } from "../core/canvas";
import { clamp } from "../core/format";
import type { Point } from "../core/link";
import type { server } from "../core/protocol";
import { textSprite } from "../core/text-sprite";
import { theme, weight } from "../core/theme";
import type { Panel } from "../plot/panel";
import { checked } from "./shown";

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

/** Draws a line through some pixels, which breaks where one is missing, with a ring at the wrong one. */
export function drawDashed(
  pen: Pen,
  { width, height }: { width: number; height: number },
  pixels: (Point | undefined)[],
  wrong: Point | undefined,
): void {
  const { ink } = theme();
  const size = weight();
  pen.save();
  pen.strokeStyle = ink;
  pen.lineWidth = 1.5 * size;
  pen.setLineDash([6 * size, 5 * size]);
  pen.beginPath();
  for (const [i, pixel] of pixels.entries()) {
    if (pixel && pixels[i - 1]) pen.lineTo(...pixel);
    else if (pixel) pen.moveTo(...pixel);
  }
  pen.stroke();
  pen.setLineDash([]);
  if (wrong) {
    pen.beginPath();
    pen.arc(...wrong, 5 * size, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.restore();
  // The paths share their start, so the name goes where this one is farthest from it.
  const [[startX, startY] = [0, 0], ...inView] = pixels.filter((at): at is Point =>
    Boolean(at && at[0] >= 0 && at[0] <= width && at[1] >= 0 && at[1] <= height),
  );
  const distance = ([x, y]: Point): number => Math.hypot(x - startX, y - startY);
  const [far] = inView.sort((a, b) => distance(b) - distance(a));
  const name = textSprite(checked.label, ink, 13.5, 600);
  if (far) name.draw(pen, clamp(far[0], name.width, width - name.width), Math.min(height - 10, far[1] + 22 * size));
}

/** On a curve a straight line would lie along J, so each step hangs below it, as the runs hop above. */
function sagging(pixels: Point[]): Point[] {
  return pixels.flatMap(([x, y], i) => {
    const [fromX, fromY] = pixels[i - 1] ?? [x, y];
    const depth = Math.min(Math.hypot(x - fromX, y - fromY), 120);
    return [0.125, 0.25, 0.5, 0.75, 0.875, 1].map(
      (share): Point => [fromX + (x - fromX) * share, fromY + (y - fromY) * share + depth * share * (1 - share)],
    );
  });
}

export function drawChecked(pen: Pen, panel: Panel): void {
  const { answer } = checked;
  if (!answer) return;
  const pixels = pixelsOf(panel, answer.points);
  drawDashed(
    pen,
    panel,
    panel.curve ? sagging(pixels) : pixels,
    pixels[answer.points.findIndex(([step]) => step === answer.step)],
  );
}
