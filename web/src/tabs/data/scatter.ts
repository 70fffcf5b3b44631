// Draws a data surface's rows, and what the runs make of them.

import { ChartWindow } from "../../chart/window";
import { type Canvas, drawMarker, type Pen } from "../../core/canvas";
import { clamp } from "../../core/format";
import type { Box, Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import type { Run } from "../../core/store";
import { colour, theme, weight } from "../../core/theme";

export function drawRows(
  canvas: Canvas,
  { points = [], flagged = [], box, ownBox }: inspect.FitReport,
  xTitle: string,
  yTitle: string,
): void {
  const pen = canvas.begin();
  if (!pen) return;
  const axes = new ChartWindow(canvas, box);
  new ChartWindow(canvas, ownBox).drawAxes(pen, yTitle, xTitle);
  // The more rows, the smaller and fainter each, so that a crowd shows its density.
  const radius = clamp(9 / points.length ** 0.27, 0.9, 3) * weight();
  const crossed = new Set(flagged);
  pen.fillStyle = theme().faint;
  for (const [row, point] of points.entries()) {
    const [x, y] = axes.pixel(point);
    pen.globalAlpha = clamp(14 / Math.sqrt(crossed.has(row) ? crossed.size : points.length), 0.22, 0.9);
    pen.beginPath();
    if (crossed.has(row)) {
      const arm = radius + 2;
      pen.rect(x - arm, y - 0.6, 2 * arm, 1.2);
      pen.rect(x - 0.6, y - arm, 1.2, 2 * arm);
    } else {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    pen.fill();
  }
  pen.globalAlpha = 1;
}

function drawBatch(pen: Pen, pixels: Point[]): void {
  const radius = (pixels.length > 200 ? 2 : pixels.length > 10 ? 3.2 : 5) * weight();
  // A large batch has many rows to a pixel, and one ring does for them all.
  const ringed = new Set<number>();
  pen.lineWidth = radius / 2.8;
  for (const [x, y] of pixels) {
    const cell = Math.round(x / radius) * 1e4 + Math.round(y / radius);
    if (ringed.has(cell)) continue;
    ringed.add(cell);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
}

export function drawFits(
  canvas: Canvas,
  rows: inspect.FitReport,
  fits: inspect.RunFit[],
  runs: Run[],
  focused: Run | undefined,
): void {
  const pen = canvas.begin();
  if (!pen) return;
  const axes = new ChartWindow(canvas, rows.box);
  axes.within(pen, () => {
    for (const run of runs.toSorted((a, b) => Number(a === focused) - Number(b === focused))) {
      const { curves = [], batch = [] } = fits[run.index] ?? {};
      pen.strokeStyle = colour(run.look);
      if (run === focused) {
        drawBatch(
          pen,
          batch.map((row) => axes.pixel(rows.points?.[row] as Point)),
        );
      }
      pen.lineWidth = (run === focused ? 2.5 : 1.5) * weight();
      for (const [i, curve] of curves.entries()) {
        pen.setLineDash(i ? [5, 4] : []);
        pen.beginPath();
        for (const point of curve) pen.lineTo(...axes.pixel(point));
        pen.stroke();
      }
      pen.setLineDash([]);
    }
  });
  for (const [i, { index, look }] of runs.entries())
    markCurve(pen, axes, rows.box, fits[index]?.curves[0] ?? [], look, i);
}

/** Each run's marker has its own place along its curve, so that fits which agree can still be told apart. */
function markCurve(
  pen: Pen,
  axes: ChartWindow,
  [, , bottom, top]: Box,
  curve: Point[],
  look: number,
  rank: number,
): void {
  const inView = curve.filter(([, y]) => y >= bottom && y <= top);
  const places = inView.length ? inView : curve;
  const point = places[Math.floor(places.length * (0.94 - 0.055 * rank))];
  if (!point) return;
  // A fit that misses the data altogether waits, faded, at the edge.
  pen.globalAlpha = inView.length ? 1 : 0.45;
  drawMarker(pen, look, ...axes.pixel([point[0], clamp(point[1], bottom, top)]), 4.5 * weight());
  pen.globalAlpha = 1;
}
