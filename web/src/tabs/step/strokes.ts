// How each part of a step is drawn, on the plot, in the profile and in the legend alike.
import type { Pen } from "../../core/canvas";
import { find } from "../../core/dom";
import type { Point } from "../../core/link";
import { colour, theme, weight } from "../../core/theme";

interface Stroke {
  width: number;
  dash?: number[];
  /** Ink, unless this says otherwise. */
  shade?: "run" | "faint";
  head?: "solid" | "open";
}

const STROKES: Record<string, Stroke> = {
  step: { width: 5.5, shade: "run", head: "solid" },
  carried: { width: 1.75, dash: [6, 3], head: "solid" },
  pushed: { width: 1.75, head: "solid" },
  descent: { width: 1.25, dash: [1.5, 3], head: "open" },
  scale: { width: 1 },
  ahead: { width: 1.5 },
  loss: { width: 4, shade: "run" },
  first: { width: 1.25, dash: [10, 5], shade: "faint" },
  second: { width: 1.25, shade: "faint" },
  tangent: { width: 1.75, dash: [8, 4] },
  parabola: { width: 1.75 },
  enough: { width: 1.5, dash: [3, 3] },
  guide: { width: 1, dash: [2, 4], shade: "faint" },
  believed: { width: 2.25, shade: "run" },
  curvature: { width: 1.5, dash: [7, 4] },
  trusted: { width: 2.25, shade: "run" },
  corner: { width: 1.25, dash: [2, 4] },
  projection: { width: 1.75, dash: [2, 2], head: "solid" },
  axes: { width: 2.25, dash: [2, 2], shade: "faint" },
};

export function nameOf(part: string): string {
  return find(`[data-legend="${part}"] b`).textContent;
}

/** Strokes a shape in a part's manner. */
export function trace(pen: Pen, part: string, look: number, shape: () => void): void {
  const { width = 1, dash = [], shade } = STROKES[part] ?? {};
  pen.beginPath();
  shape();
  pen.lineJoin = "round";
  pen.lineWidth = width * weight();
  pen.strokeStyle = pen.fillStyle = shade === "run" ? `${colour(look)}a8` : theme()[shade ?? "ink"];
  pen.setLineDash(dash.map((length) => length * weight()));
  pen.stroke();
  pen.setLineDash([]);
}

/** Draws a line between two pixels, with a head if the part is an arrow. */
export function drawLine(pen: Pen, part: string, look: number, from: Point, to: Point): void {
  const { width = 1, head } = STROKES[part] ?? {};
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 0.5) return;
  const [alongX, alongY] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const size = Math.min(length, (6 + 1.7 * width) * weight());
  const behind = (back: number, aside = 0): Point => [
    to[0] - alongX * back - alongY * aside,
    to[1] - alongY * back + alongX * aside,
  ];
  trace(pen, part, look, () => {
    pen.moveTo(...from);
    pen.lineTo(...behind(head === "solid" ? size : 0));
  });
  if (!head) return;
  pen.beginPath();
  for (const corner of [behind(size, 0.45 * size), to, behind(size, -0.45 * size)]) pen.lineTo(...corner);
  if (head === "solid") pen.fill();
  else pen.stroke();
}

/** Draws the per-coordinate scaling as what it makes of a circle. */
export function drawScale(pen: Pen, at: Point, [x, y]: Point, radius: number): void {
  const unit = radius / Math.max(Math.abs(x), Math.abs(y));
  trace(pen, "scale", 0, () => pen.ellipse(...at, Math.abs(x) * unit, Math.abs(y) * unit, 0, 0, 2 * Math.PI));
  pen.fillStyle = `${theme().ink}14`;
  pen.fill();
}

export function drawLookAhead(pen: Pen, [x, y]: Point): void {
  const radius = 4.5 * weight();
  trace(pen, "ahead", 0, () => pen.rect(x - radius, y - radius, 2 * radius, 2 * radius));
}

/** Draws a point that a method tried. */
export function drawDot(pen: Pen, at: Point): void {
  trace(pen, "pushed", 0, () => pen.arc(...at, 3.5 * weight(), 0, 2 * Math.PI));
  pen.fillStyle = theme().paper;
  pen.fill();
}
