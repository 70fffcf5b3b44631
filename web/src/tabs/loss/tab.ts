import { Chart, type Picture, type Series } from "../../chart/chart";
import { text } from "../../core/boot";
import { find, show } from "../../core/dom";
import { coalesced } from "../../core/frame";
import { unlessLagging } from "../../core/lag";
import { playhead } from "../../core/playhead";
import type { inspect } from "../../core/protocol";
import { type Run, store } from "../../core/store";
import { toast } from "../../core/toast";
import { latest, post } from "../../net/api";

const frame = find("#chart");
const cursor = find(".cursor", frame);
const redraw = coalesced(draw);
const chart = new Chart(find("canvas", frame), redraw);
let fetched: { kind: string; runs: inspect.Lines[] } | undefined;
let drawn = "";

const fetchSeries = latest(
  async (link): Promise<inspect.Lines[]> => (await (await post("/api/series", link)).json()).runs,
  (runs, link) => {
    fetched = { kind: link.get("of"), runs };
    redraw();
  },
  toast,
);

/** Says where a run is on the horizontal axis after some steps. */
type Position = (step: number) => number;

/** Is there once some chart has had to count evaluations. */
let evaluations: typeof import("./evaluations") | undefined;

function positionOf(run: Run): Position {
  const per = store.link.get("per");
  const stride = { gradient: run.rows, epoch: run.epochs ?? 1 }[per] ?? 1;
  if (per !== "evaluation" && !(per === "gradient" && run.searches)) return (step) => step * stride;
  if (!evaluations) {
    void import("./evaluations").then((module) => {
      evaluations = module;
      module.start(redraw);
    });
  }
  // The first evaluation is at the start, before any step has been paid for.
  const count = evaluations?.countOf(run) ?? ((step) => step + 1);
  return per === "evaluation" ? count : (step) => (count(step) - 1) * stride;
}

export function seriesOf(
  { steps, values, band }: inspect.Lines,
  look: number,
  at: Position = (step) => step,
): Series[] {
  return values.map((line, i) => ({
    look,
    dashed: i > 0,
    edge: band && i,
    count: steps.length,
    x: (k) => at(steps[k] as number),
    y: (k) => line[k] as number,
  }));
}

/** On a logarithmic axis the gap to the minimum shows the rate of convergence, and is never negative. */
function losses(log: boolean): Pick<Picture, "series" | "title"> {
  const known = store.scene?.surface.floor;
  const above = (floor: number): boolean =>
    store.shownRuns.every(({ path }) => !(path.loss(path.count - 1) < floor - 1e-9 * (1 + Math.abs(floor))));
  const floor = log && known !== undefined && above(known) ? known : undefined;
  const series = store.shownRuns.map((run): Series => {
    const { points, count } = run.path;
    const [base, least] = floor === undefined ? [0, Number.NEGATIVE_INFINITY] : [floor, 0];
    return {
      look: run.look,
      count,
      arrived: run.path.ending?.arrived,
      x: positionOf(run),
      y: (k) => Math.max(least, (points[3 * k + 2] as number) - base),
    };
  });
  return { series, title: text(floor ? "chart.gap" : "chart.loss") };
}

function others(kind: string): Pick<Picture, "series" | "title"> {
  const topic = store.scene?.surface.network ? "network.ui." : "";
  const runs = fetched?.kind === kind ? fetched.runs : [];
  const series = store.shownRuns.flatMap((run) => {
    const lines = runs[run.index];
    const step = run.path.ending?.arrived;
    const arrived = step === undefined ? undefined : Math.max(0, lines?.steps.findLastIndex((at) => at <= step) ?? 0);
    return lines ? seriesOf(lines, run.look, positionOf(run)).map((line) => ({ ...line, arrived })) : [];
  });
  return { series, title: text(runs[0]?.toEnd ? "chart.to_end" : `${topic}chart.${kind}`) };
}

function draw(): void {
  const { scene, link } = store;
  if (!scene || link.get("tab") !== "loss") return;
  const [kind, axes] = [link.get("chart"), link.get("axes")];
  const inPaths = kind === "loss" && link.get("seeds") === "1";
  if (!inPaths && !scene.hidden) fetchSeries(scene.link.numeric().set("of", kind).set("seeds", link.get("seeds")));
  const picture = inPaths ? losses(axes !== "linear") : others(kind);
  chart.draw({
    ...picture,
    logX: axes === "loglog",
    logY: axes !== "linear" && kind !== "accuracy",
    xTitle: text(`chart.per_${link.get("per")}`),
  });
  moveCursor();
}

/** The playhead is an element over the chart, so that playing redraws nothing. */
function moveCursor(): void {
  const [place, ...rest] = new Set(store.shownRuns.map((run) => positionOf(run)(playhead.time)));
  // Runs with different batches or searches are at different places after the same step.
  show(cursor, rest.length === 0 && playhead.step < playhead.length);
  cursor.style.translate = `${chart.column(place ?? 0)}px`;
}

/** Redraws only if something that the chart shows has changed: scrubbing a long race must not. */
function refresh(): void {
  const paths = store.shownRuns.map(({ path, look }) => [path.version, look]);
  const wanted = String([paths, ["tab", "chart", "axes", "per", "seeds"].map((key) => store.link.get(key))]);
  if (wanted !== drawn) redraw();
  drawn = wanted;
}

store.on(["scene", "link"], unlessLagging(refresh));
store.on("theme", redraw);
store.on("playhead", coalesced(moveCursor));
refresh();
