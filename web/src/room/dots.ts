// The class's guesses, on the plot.
import type { Pen } from "../core/canvas";
import type { Point } from "../core/link";
import { theme, weight } from "../core/theme";
import type { Panel } from "../plot/panel";
import { plot } from "../plot/plot";
import type { Answer } from "./question";

interface Dots {
  run: number;
  guesses: Point[];
  own?: Point | undefined;
  answer?: Answer | undefined;
}

let shown: Dots | undefined;

const otherSpotlight = plot.spotlight;
plot.spotlight = () => shown?.run ?? otherSpotlight();

/** Shows the guesses about a run, and brings that run forward. */
export function showDots(dots: Dots | undefined): void {
  const before = shown;
  shown = dots;
  if (dots?.guesses !== before?.guesses) plot.redrawBackground();
  else if (dots?.own !== before?.own || dots?.run !== before?.run || dots?.answer !== before?.answer) plot.redraw();
}

function dotsIn(panel: Panel): Dots | undefined {
  return panel.runs.some((run) => run.index === shown?.run) ? shown : undefined;
}

/** A phone shows a little more of the plane than the projector, so a guess out of view waits at the edge. */
function circle(pen: Pen, panel: Panel, point: Point, radius: number): Point {
  const [x, y] = panel.pinned(point, radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return [x, y];
}

// Under the paths, so that a crowd never hides the answer.
plot.underlays.add((pen, panel) => {
  const guesses = dotsIn(panel)?.guesses ?? [];
  const radius = (guesses.length > 100 ? 4 : 6) * weight() * (panel.width < 500 ? 0.65 : 1);
  pen.save();
  pen.fillStyle = `${theme().ink}a0`;
  pen.strokeStyle = theme().paper;
  pen.lineWidth = radius / 4;
  for (const guess of guesses) {
    circle(pen, panel, guess, radius);
    pen.fill();
    pen.stroke();
  }
  pen.restore();
});

// The guesses inside this ring, or this band of a curve, are near.
plot.overlays.add((pen, panel) => {
  const answer = dotsIn(panel)?.answer;
  if (!answer?.point) return;
  pen.save();
  pen.beginPath();
  const [[x, y], reach] = [panel.pixel(answer.point), answer.near * panel.scale];
  if (panel.curve) pen.rect(x - reach, -9, 2 * reach, panel.height + 18);
  else pen.arc(x, y, reach, 0, 2 * Math.PI);
  pen.setLineDash([6 * weight(), 4 * weight()]);
  pen.strokeStyle = theme().ink;
  pen.lineWidth = 1.5 * weight();
  pen.stroke();
  pen.restore();
});

plot.overlays.add((pen, panel) => {
  const own = dotsIn(panel)?.own;
  if (!own) return;
  const radius = 11 * weight();
  const [x, y] = circle(pen, panel, own, radius);
  for (const [dx, dy] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ] as const) {
    pen.moveTo(x + 0.5 * radius * dx, y + 0.5 * radius * dy);
    pen.lineTo(x + 1.6 * radius * dx, y + 1.6 * radius * dy);
  }
  for (const [stroke, width] of [
    [theme().paper, 5],
    [theme().ink, 2],
  ] as const) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width * weight();
    pen.stroke();
  }
});
