import type { Box } from "../core/link";
import { type Run, store } from "../core/store";
import { curveView, setBox } from "./viewport";

/** A run that escapes is followed for this many of the surface's own viewports. */
const ESCAPE_SPANS = 2;
const MARGIN = 0.08;

/** Returns how many of a run's points are worth showing: a blow-up would shrink everything else to a dot. */
function worthShowing({ path }: Run, span: number): number {
  if (path.ending?.status !== "diverged") return path.count;
  if (path.ending.reason) return Math.min(path.count, path.ending.reason.step + 1);
  let count = 1;
  while (count < path.count && Math.hypot(path.x(count) - path.x(0), path.y(count) - path.y(0)) < ESCAPE_SPANS * span)
    count++;
  return count;
}

/** Sets the viewport to hold the paths. */
export function fitPaths(): void {
  const [from = 0, to = 1] = store.scene?.surface.box ?? [];
  const curve = curveView();
  if (curve) {
    curve.fit((run) => worthShowing(run, to - from));
    return;
  }
  const [x, y] = store.start;
  const box: Box = [x, x, y, y];
  for (const run of store.plottedRuns) {
    for (let step = worthShowing(run, to - from) - 1; step > 0; step--) {
      const [x, y] = [run.path.x(step), run.path.y(step)];
      box.splice(0, 4, Math.min(box[0], x), Math.max(box[1], x), Math.min(box[2], y), Math.max(box[3], y));
    }
  }
  const margin = MARGIN * (Math.max(box[1] - box[0], box[3] - box[2]) || to - from);
  setBox(box.map((edge, i) => edge + (i % 2 ? margin : -margin)) as Box, {});
}
