// A curve's viewport is two keys of the link: box for its variable, and range for J.
import { boot } from "../../core/boot";
import { snap } from "../../core/format";
import type { Box, Link, Point } from "../../core/link";
import { type Edit, type Run, store } from "../../core/store";
import { plot } from "../plot";
import { isDrawable, setStart, spell } from "../viewport";

const MARGIN = 0.12;

/** Returns the viewport as last edited: the variable across, and J up. */
export function box(): Box {
  const [low = 0, high = 0] = store.link.numbers("range");
  const range = low < high ? [low, high] : (store.scene?.curve?.range ?? [0, 1]);
  return [...store.box.slice(2 * store.axis, 2 * store.axis + 2), ...range] as Box;
}

/** Sets the viewport, unless it is past what can be drawn. */
export function setBox([left, right, low, high]: Box, how: Edit): void {
  // The ignored side keeps its proportion, so that the other views show the same stretch.
  const [from = 0, to = 0] = store.box.slice(2 - 2 * store.axis);
  const [before, middle] = [box(), (from + to) / 2];
  const half = (((to - from) / 2) * (right - left)) / (before[1] - before[0]);
  const plane: Box = store.axis
    ? [middle - half, middle + half, left, right]
    : [left, right, middle - half, middle + half];
  const { largestLoss, narrowestRange } = boot.limits;
  const size = Math.max(-low, high);
  if (!isDrawable(plane) || size > largestLoss / 2 || high - low < 2 * Math.max(narrowestRange * size, 1 / largestLoss))
    return;
  const range = [low, high].map((end) => snap(end, (high - low) / 5000));
  store.edit((link) => link.set("box", spell(plane)).set("range", range.join()), how);
}

/** The server's own range makes room for the start, so it would shift under the pointer. */
export function holdRange(link: Link): void {
  link.set("range", box().slice(2).join());
}

/** Moves the start to a random point of the curve that is in sight. */
export function randomStart(): void {
  const [panel] = plot.panels;
  if (!panel) return;
  const points = Array.from({ length: 40 }, () => panel.pointAt(panel.width * (0.04 + 0.92 * Math.random()), 0));
  const inSight = (point: Point): boolean => Math.abs(panel.pixel(point)[1] / panel.height - 0.5) < 0.47;
  setStart(points.find(inSight) ?? (points[0] as Point), 2 / panel.scale, {});
}

/** Sets the viewport to hold some points of each run, and the curve between them. */
export function fit(countOf: (run: Run) => number): void {
  let [left, right, low, high] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const run of store.shownRuns) {
    for (let step = countOf(run) - 1; step >= 0; step--) {
      const point = run.path.at(step);
      [left, right] = [Math.min(left, point[store.axis]), Math.max(right, point[store.axis])];
      [low, high] = [Math.min(low, point[2]), Math.max(high, point[2])];
    }
  }
  const { box: sampled, pieces = [] } = store.scene?.curve ?? {};
  if (!sampled || !(left < right)) return;
  const [, , bottom, top] = box();
  for (const [across, up] of pieces.flat()) {
    const [value, loss] = [
      sampled[0] + across * (sampled[1] - sampled[0]),
      sampled[2] + up * (sampled[3] - sampled[2]),
    ];
    if (value > left && value < right && loss > bottom && loss < top)
      [low, high] = [Math.min(low, loss), Math.max(high, loss)];
  }
  const [across, up] = [MARGIN * (right - left), 1.5 * MARGIN * (high - low || top - bottom)];
  setBox([left - across, right + across, low - up, high + up], {});
}
