import { boot } from "../core/boot";
import { snap } from "../core/format";
import type { Box, Point } from "../core/link";
import { type Edit, store } from "../core/store";

/** Magnifies a box about a point, then shifts it. */
export function moved(box: Box, about: Point, zoom: number, shift: Point = [0, 0]): Box {
  return box.map((edge, i) => {
    const axis = i < 2 ? 0 : 1;
    return about[axis] + (edge - about[axis]) / zoom + shift[axis];
  }) as Box;
}

export function centreOf(box: Box): Point {
  return [(box[0] + box[1]) / 2, (box[2] + box[3]) / 2];
}

/** Sets the viewport, unless it is past what can be drawn. */
export function setBox(box: Box, how: Edit): void {
  const span = Math.min(box[1] - box[0], box[3] - box[2]);
  const reach = Math.max(1e-3, ...box.map(Math.abs));
  if (reach > boot.limits.farthestEdge / 100 || span < 2 * boot.limits.narrowestBox * reach) return;
  store.edit((link) => link.set("box", box.map((edge) => snap(edge, span / 5000)).join()), how);
}

export function zoom(factor: number): void {
  setBox(moved(store.box, centreOf(store.box), factor), { gesture: "zoom" });
}

/** Moves the start, rounded to what a pixel of the given size can tell. */
export function setStart(point: Point, pixel: number, how: Edit): void {
  store.edit((link) => link.set("start", point.map((value) => snap(value, pixel)).join()), how);
}

export function randomStart(): void {
  const [left, right, bottom, top] = store.box;
  const within = (from: number, to: number): number => from + (to - from) * (0.06 + 0.88 * Math.random());
  setStart([within(left, right), within(bottom, top)], (right - left) / 300, {});
}
