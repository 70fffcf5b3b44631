// J along the direction of a line search, with each length that it tried.
import { ChartWindow } from "../../chart/window";
import { text } from "../../core/boot";
import { Canvas, drawMarker } from "../../core/canvas";
import { find, make, show } from "../../core/dom";
import { brief } from "../../core/format";
import type { inspect } from "../../core/protocol";
import { textSprite } from "../../core/text-sprite";
import { theme, weight } from "../../core/theme";
import { drawDot, drawLine, trace } from "./strokes";

/** The chart reaches the longest trial, unless that would squeeze the step taken into less than this share of it. */
const LEAST_SHARE = 1 / 9;
/** A longer list of trials shows only its ends. */
const LISTED = 12;

let shown: [inspect.Report, number] | undefined;
const canvas = new Canvas(find("#step-ray canvas"), () => shown && draw(...shown));

function draw({ ray, loss: fullLoss = 0 }: inspect.Report, look: number): void {
  const pen = canvas.begin();
  const last = ray?.trials.at(-1);
  if (!pen || !ray || !last) return;
  const first = ray.losses[0] ?? fullLoss;
  const longest = Math.max(...ray.trials.map((trial) => trial.length));
  const reach = ray.found && last.length < LEAST_SHARE * longest ? 5 * last.length : 1.1 * longest;
  const changes = ray.losses.flatMap((loss, i) =>
    loss !== null && (ray.lengths[i] ?? 0) <= reach ? loss - first : [],
  );
  const fall = -Math.min(0, ...changes) || Math.max(...changes) || 1;
  const [low, high] = [-1.25 * fall, 0.75 * fall];
  const axes = new ChartWindow(canvas, [0, reach, low, high]);
  axes.drawAxes(pen, text("step.along_ray"), "s");
  axes.within(pen, () => {
    trace(pen, "loss", look, () => {
      for (const [i, loss] of ray.losses.entries()) {
        if (loss === null) continue;
        pen[ray.losses[i - 1] === null ? "moveTo" : "lineTo"](...axes.pixel([ray.lengths[i] ?? 0, loss - first]));
      }
    });
    for (const [part, slope] of Object.entries({ first: ray.slope, enough: ray.allowed })) {
      if (!slope) continue;
      const end = Math.min(reach, low / slope);
      drawLine(pen, part, look, axes.pixel([0, 0]), axes.pixel([end, slope * end]));
    }
  });
  // A trial that is off the chart sits on its edge, under an arrow.
  for (const [i, { length, loss }] of ray.trials.entries()) {
    const change = (loss ?? Number.POSITIVE_INFINITY) - first;
    const [x, y] = axes.pixel([length, Math.min(change, high)]);
    if (length > reach) continue;
    if (change > high) textSprite("↑", theme().ink, 13, 700).draw(pen, x, y + 6 * weight());
    else if (ray.found && i === ray.trials.length - 1) drawMarker(pen, look, x, y, 5 * weight());
    else drawDot(pen, [x, y]);
  }
}

function listTrials({ trials, found }: inspect.Ray): void {
  const items = trials.map(({ length }, i) =>
    make(found && i === trials.length - 1 ? "b" : "span", {}, brief(length, 4)),
  );
  if (items.length > LISTED) items.splice(LISTED / 2, items.length - LISTED, make("span", {}, "…"));
  const count = text(found ? "step.trials" : "step.trials_failed", { count: trials.length });
  find("#step-trials").replaceChildren(count, ...items.flatMap((item, i) => [i ? ", " : " ", item]));
}

export function showRay(report: inspect.Report, look: number): void {
  shown = [report, look];
  show(find("#step-ray"), Boolean(report.ray));
  if (!report.ray) return;
  listTrials(report.ray);
  draw(report, look);
}
