// The Data tab: the rows, each run's fit at the playhead, and the focused run's batch.

import { text } from "../../core/boot";
import { Canvas } from "../../core/canvas";
import { find, findAll, setText, show } from "../../core/dom";
import { coalesced, paced } from "../../core/frame";
import { isLagging, unlessLagging } from "../../core/lag";
import type { Link } from "../../core/link";
import { playhead } from "../../core/playhead";
import type { inspect } from "../../core/protocol";
import { type Scene, store } from "../../core/store";
import { toast } from "../../core/toast";
import { latest, post } from "../../net/api";
import { showFits } from "./fits";
import { drawFits, drawRows } from "./scatter";
import "./own-table";
import { isChosenByHand, revealTab } from "../../controls/tabs";

/** While a drag misses frames, fits are asked for only this often, in milliseconds. */
const LAGGING_GAP = 150;

const panel = find("#fit");
const redraw = coalesced(draw);
const rowCanvas = new Canvas(find("#fit-points"), redrawAll);
const fitCanvas = new Canvas(find("#fit-curves"), redraw);

let held: { key: string; rows: inspect.FitReport; fits: inspect.RunFit[] } | undefined;
let wasOpen = false;
let rowsDrawn: inspect.FitReport | undefined;

/** The same for two links only if their rows are. */
function rowsKey(link: Link): string {
  const source = link.get("table") ? ["table", "columns", "header"] : [link.get("dataseed") ? "dataseed" : "seed"];
  return ["surface", "standardize", ...source].map((key) => link.get(key)).join(" ");
}

const fetchFit = latest(
  async (link): Promise<NonNullable<typeof held>> => {
    const key = rowsKey(link);
    const known = held?.key === key ? held.rows : undefined;
    const report: inspect.FitReport = await (await post("/api/fit", link.copy().set("points", known ? 0 : 1))).json();
    return { key, rows: known ?? report, fits: report.runs };
  },
  (answer) => {
    held = answer;
    redraw();
  },
  toast,
);

/** Returns the scene, if the tab is open and has something to show of it. */
function shownScene(): Scene | undefined {
  const { scene, link } = store;
  return link.get("tab") === "data" && scene && !scene.hidden && scene.surface.rows && !scene.surface.network
    ? scene
    : undefined;
}

function follow(): void {
  const scene = shownScene();
  const run = store.focused;
  if (!scene || !run) return;
  const link = scene.link.numeric();
  if (store.lastEdit.dragging || scene.runs.some(({ path }) => !path.count)) {
    // A draft's points are too rough to draw a fit from, so the server replays the runs.
    fetchFit(link.set("step", playhead.step));
  } else {
    const thetas = scene.runs.flatMap(({ path }) => path.at(playhead.step).slice(0, 2));
    // At its end, a run shows the batch of its last step.
    fetchFit(link.set("step", Math.max(0, Math.min(playhead.step, run.path.count - 2))).set("theta", thetas.join()));
  }
}

function redrawAll(): void {
  rowsDrawn = undefined;
  redraw();
}

function draw(): void {
  const scene = shownScene();
  show(panel, Boolean(scene));
  if (scene && !wasOpen && isChosenByHand("data")) revealTab();
  wasOpen = Boolean(scene);
  if (!scene) return;
  if (held?.key !== rowsKey(scene.link)) {
    rowsDrawn = undefined;
    for (const canvas of [rowCanvas, fitCanvas]) canvas.begin();
    setText(find("#fit-note"), "");
    return;
  }
  const { rows, fits } = held;
  if (rowsDrawn !== rows) {
    const names = findAll<HTMLSelectElement>("#columns select").map((menu) => menu.selectedOptions[0]?.text);
    drawRows(rowCanvas, rows, names[0] ?? "X", names.at(-1) ?? "Y");
    rowsDrawn = rows;
  }
  const run = store.focused;
  drawFits(fitCanvas, rows, fits, store.shownRuns, run);
  showFits(rows, fits, store.shownRuns);
  const size = run && fits[run.index]?.batch?.length;
  const notes = [
    text("fit.rows", { rows: rows.rows.toLocaleString(document.documentElement.lang) }),
    !run?.hidden && (size ? text("fit.batch", { size }) : text("fit.full")),
    rows.flagged && text("fit.flagged"),
  ];
  setText(find("#fit-note"), notes.filter(Boolean).join(" "));
}

const followAtPace = paced(LAGGING_GAP, follow);
store.on(
  ["scene", "link", "playhead"],
  coalesced(() => followAtPace(!isLagging())),
);
store.on(["scene", "link"], unlessLagging(redraw));
store.on("theme", redrawAll);
follow();
redraw();
