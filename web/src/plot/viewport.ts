import { boot } from "../core/boot";
import { snap } from "../core/format";
import type { Box, Point } from "../core/link";
import { centreOf } from "../core/plane";
import { type Edit, store } from "../core/store";

type CurveView = typeof import("./curve/view").curveView;

/** A curve's code puts itself here once it has loaded. */
export const loaded: { curve?: CurveView } = {};

export function curveView(): CurveView | undefined {
  return store.scene?.curve && loaded.curve;
}

/** Returns the viewport in the values of the plot's two axes. */
export function shownBox(): Box {
  return curveView()?.box() ?? store.box;
}

/** Magnifies a box about a point, then shifts it. */
export function moved(box: Box, about: Point, zoom: number, shift: Point = [0, 0]): Box {
  return box.map((edge, i) => {
    const axis = i < 2 ? 0 : 1;
    return about[axis] + (edge - about[axis]) / zoom + shift[axis];
  }) as Box;
}

const shorterSide = (box: Box): number => Math.min(box[1] - box[0], box[3] - box[2]);

export function isDrawable(box: Box): boolean {
  const reach = Math.max(1e-3, ...box.map(Math.abs));
  return reach <= boot.limits.farthestEdge / 100 && shorterSide(box) >= 2 * boot.limits.narrowestBox * reach;
}

export function spell(box: Box): string {
  return box.map((edge) => snap(edge, shorterSide(box) / 5000)).join();
}

/** Sets the viewport, unless it is past what can be drawn. */
export function setBox(box: Box, how: Edit): void {
  const curve = curveView();
  if (curve) curve.setBox(box, how);
  else if (isDrawable(box)) store.edit((link) => link.set("box", spell(box)), how);
}

export function zoom(factor: number): void {
  setBox(moved(shownBox(), centreOf(shownBox()), factor), { gesture: "zoom" });
}

/** Moves the start, rounded to what a pixel of the given size can tell. */
export function setStart(point: Point, pixel: number, how: Edit): void {
  if (store.plotted) return; // A shadow's start is not the user's to move.
  store.edit((link) => {
    link.set("start", point.map((value) => snap(value, pixel)).join());
    curveView()?.holdRange(link);
  }, how);
}

export function randomStart(): void {
  const [left, right, bottom, top] = store.box;
  const within = (from: number, to: number): number => from + (to - from) * (0.06 + 0.88 * Math.random());
  setStart([within(left, right), within(bottom, top)], (right - left) / 300, {});
}
