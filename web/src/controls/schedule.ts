import { Chart } from "../chart/chart";
import { text } from "../core/boot";
import { find, show } from "../core/dom";
import { coalesced } from "../core/frame";
import type { inspect } from "../core/protocol";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { latest, post } from "../net/api";
import { seriesOf } from "../tabs/loss/tab";
import { startTypedSchedules } from "./typed-schedule";

const redraw = coalesced(draw);
const charts = new WeakMap<Element, Chart>();
let rates: inspect.Lines | undefined;

const fetchRates = latest(
  async (link): Promise<inspect.Lines> => (await (await post("/api/series", link)).json()).runs[0],
  (lines) => {
    rates = lines;
    redraw();
  },
  toast,
);

/** Plots η over time in the open run's row, if it has a schedule. */
function draw(): void {
  const { scene } = store;
  const run = scene?.runs[Number(store.link.get("open")) - 1];
  const frame = document.querySelector(`[data-run="${run?.index}"] .schedule-plot`);
  if (!scene || !run || !frame) return;
  const varies = ["schedule", "warmup"].some((key) => scene.link.getRun(run.index, key));
  show(frame, varies);
  if (!varies) return;
  const link = scene.link.numeric().set("of", "eta").set("tol", 0);
  link.runs = link.runs.slice(run.index, run.index + 1);
  fetchRates(link);
  const chart = charts.get(frame) ?? new Chart(find("canvas", frame), redraw);
  charts.set(frame, chart);
  chart.draw({
    series: rates ? seriesOf(rates, run.look) : [],
    title: text("chart.eta"),
    xTitle: text("chart.per_step"),
  });
}

startTypedSchedules();
store.on(["scene", "theme"], redraw);
redraw();
