import { text } from "../core/boot";
import { find, make, setText } from "../core/dom";
import { brief } from "../core/format";
import { debounced } from "../core/frame";
import { type Run, store } from "../core/store";
import { verdictOf } from "./runs";

/** Long enough that a screen reader hears the race once it has settled, and not on every frame. */
const SETTLE_MILLISECONDS = 700;

/** Leaves out a coordinate that the loss ignores. */
function spell(point: number[]): string {
  const [x, y] = point.map((value) => brief(value, 4));
  return { x, y }[store.scene?.surface.variable ?? ""] ?? `${x}, ${y}`;
}

function row(run: Run): HTMLElement {
  const end = run.path.count ? run.path.at(run.path.count) : undefined;
  const cells = [verdictOf(run), end && !store.plotted ? spell(end) : "", end ? brief(end[2], 4) : ""].map((cell) =>
    make("td", {}, cell),
  );
  return make("tr", {}, make("th", { scope: "row" }, run.label), ...cells);
}

function describe(): void {
  const runs = store.shownRuns.filter((run) => run.path.ending);
  if (!store.scene || store.lastEdit.dragging) return;
  const results = runs.map((run) => text("result", { run: run.label, verdict: verdictOf(run) })).join(" ");
  const start = spell(store.start);
  setText(find("#summary"), store.plotted ? results : text("summary", { start, results }));
  find("#results").replaceChildren(...runs.map(row));
}

export function startSummary(): void {
  store.on("scene", debounced(SETTLE_MILLISECONDS, describe));
}
