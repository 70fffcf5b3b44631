// The loss along the line of a step, with both Taylor models over it.

import { ChartWindow } from "../../chart/window";
import { text } from "../../core/boot";
import { type Canvas, drawMarker } from "../../core/canvas";
import type { inspect } from "../../core/protocol";
import { weight } from "../../core/theme";
import { trace } from "./strokes";

export function drawProfile(canvas: Canvas, { profile, loss = 0, nextLoss }: inspect.Report, look: number): void {
  const pen = canvas.begin();
  if (!pen || !profile) return;
  const { along } = profile;
  // The frame holds the true loss, and the first-order model's promise for the next point.
  const framed = [...profile.loss, profile.first[along.indexOf(1)] ?? null];
  const changes = framed.flatMap((value) => (value === null ? [] : [value - loss]));
  const [low, high] = [Math.min(0, ...changes), Math.max(0, ...changes)];
  const margin = (high - low) / 12 || 1;
  const axes = new ChartWindow(canvas, [along[0] ?? 0, along.at(-1) ?? 1, low - margin, high + margin]);
  axes.drawAxes(pen, text("step.change"), "", [
    [0, text("step.here")],
    [1, text("step.there")],
  ]);
  axes.within(pen, () => {
    for (const part of ["loss", "first", "second"] as const) {
      trace(pen, part, look, () => {
        for (const [i, value] of profile[part].entries()) {
          if (value === null) continue;
          pen[profile[part][i - 1] === null ? "moveTo" : "lineTo"](...axes.pixel([along[i] ?? 0, value - loss]));
        }
      });
    }
    drawMarker(pen, look, ...axes.pixel([0, 0]), 4.5 * weight());
    if (nextLoss !== undefined) drawMarker(pen, look, ...axes.pixel([1, nextLoss - loss]), 4.5 * weight());
  });
}
