// How many points each run has evaluated by each step, for the chart's horizontal axis.
import type { inspect } from "../../core/protocol";
import { type Run, store } from "../../core/store";
import { toast } from "../../core/toast";
import { latest, post } from "../../net/api";

let counts: inspect.Lines[] = [];
let changed = (): void => {};

const fetchCounts = latest(
  async (link): Promise<inspect.Lines[]> => (await (await post("/api/series", link)).json()).runs,
  (runs) => {
    counts = runs;
    changed();
  },
  toast,
);

export function start(onChange: () => void): void {
  changed = onChange;
  changed();
}

/** Returns the count after any step. A long run's counts come thinned, so it interpolates, and goes on at their mean rate. */
export function countOf(run: Run): (step: number) => number {
  if (!run.searches) return (step) => step + 1;
  if (store.visibleScene) fetchCounts(store.visibleScene.link.numeric().set("of", "evaluations"));
  const { steps = [], values: [totals = []] = [] } = counts[run.index] ?? {};
  return (step) => {
    let [low, high] = [0, steps.length - 1];
    if (high < 1) return step + 1;
    while (high - low > 1 && step <= (steps[high] as number)) {
      const middle = (low + high) >> 1;
      if ((steps[middle] as number) <= step) low = middle;
      else high = middle;
    }
    const [from = 0, to = 1, before = 0, after = 0] = [steps[low], steps[high], totals[low], totals[high]];
    return before + ((after - before) * (step - from)) / (to - from);
  };
}
