// A panel for each run, with its predictions at the playhead.
import { Canvas, drawMarker, type Pen } from "../core/canvas";
import { find, make, setAttribute, setText } from "../core/dom";
import { brief } from "../core/format";
import { coalesced, debounced } from "../core/frame";
import { playhead } from "../core/playhead";
import type { plan, training } from "../core/protocol";
import { type Run, store } from "../core/store";
import { colour, font, isDark, theme, weight } from "../core/theme";
import { latest, post } from "../net/api";
import type { Path } from "../net/frames";
import { drawBoundary, drawRows } from "./boundary";
import { drawConfusion, drawMistakes, drawScatter, mistakesIn } from "./held-out";
import { decode, type Picture, progressOf } from "./progress";
import { say, shownNetwork } from "./shown";

/** A pause this long, in milliseconds, is worth asking for the step's own pictures. */
const RESTING = 60;
const GAP = 10;
/** A panel narrower than this has its score below it, and not beside its name. */
const NARROW = 210;
const SCORE_WIDTH = 104;

interface Panel {
  canvas: HTMLCanvasElement;
  score: HTMLElement;
  /** What the canvas shows. */
  drawn: unknown[];
}

const holder = make("div", { id: "pictures" });
const overlay = make("canvas");
const key = make("p", { className: "note" });
holder.setAttribute("role", "img");
holder.setAttribute("aria-describedby", "summary");
overlay.setAttribute("aria-hidden", "true");
find("#plot").prepend(make("div", { id: "predictions" }, make("div", {}, holder, overlay), key));

const redraw = coalesced(draw);
/** Names and training rows lie over all the panels, on a canvas that the playhead does not redraw. */
const canvas = new Canvas(overlay, redraw);
let layout: { side: number; panels: Panel[] } = { side: 0, panels: [] };
let laidOutFor: unknown[] = [];
/** The finer picture of the step at which each path was last paused. */
const exact = new WeakMap<Path, Picture & { version: number }>();

const fetchPictures = latest(
  async (link): Promise<training.Picture[]> => (await (await post("/api/predictions", link)).json()).runs,
  (pictures, link) => {
    if (String(link.numeric()) !== String(store.scene?.link.numeric())) return;
    for (const { path, index } of store.scene?.runs ?? []) {
      const picture = pictures[index];
      if (!picture) continue;
      exact.set(path, { ...decode(picture), version: path.version });
      // A step between two measured ones had only an estimate of its loss.
      if (picture.loss && picture.step < path.count) path.points[3 * picture.step + 2] = picture.loss;
    }
    store.emit("playhead");
  },
  () => {}, // The coarser pictures stay.
);

const askWhenResting = debounced(RESTING, () => {
  const scene = store.visibleScene;
  if (!scene || !shownNetwork() || playhead.playing || store.lastEdit.dragging) return;
  // A path that has come again has lost the loss that was put in it, so its version makes the request new.
  const versions = scene.runs.map(({ path }) => path.version).join();
  const isKnown = ({ path }: Run): boolean =>
    exact.get(path)?.version === path.version && exact.get(path)?.step === Math.min(playhead.step, path.count - 1);
  if (!scene.runs.every(isKnown)) fetchPictures(scene.link.numeric().set("step", playhead.step).set("asked", versions));
});

/** The pictures on each side of the playhead, and how far it is from the first to the second. */
export interface Moment {
  before: Picture;
  after: Picture;
  share: number;
}

function momentOf({ path }: Run): Moment | undefined {
  const time = Math.min(playhead.time, path.count - 1);
  const own = exact.get(path);
  if (own?.step === time) return { before: own, after: own, share: 0 };
  const { pictures } = progressOf(path);
  const at = pictures.findLastIndex(({ step }) => step <= time);
  const [before, after = before] = [pictures[at], pictures[at + 1]];
  return (
    before &&
    after && { before, after, share: after === before ? 0 : (time - before.step) / (after.step - before.step) }
  );
}

function scoreOf(network: plan.Network, { path }: Run, { before }: Moment): string {
  const { at, accuracy, testLoss } = progressOf(path);
  const measured = at.findLastIndex((step) => step <= playhead.step);
  if (network.kind === "mistakes")
    return say("wrong", { count: mistakesIn(network, before).length, total: before.cells.length });
  if (network.kind === "scatter") return say("error", { loss: brief(before.testLoss ?? testLoss[measured] ?? 0) });
  return say("right", { accuracy: (100 * (before.accuracy ?? accuracy[measured] ?? 0)).toFixed(0) });
}

/** Shortens a label to a width. What sets a run apart matters more than its method. */
function fitted(pen: Pen, label: string, width: number): string {
  let text = pen.measureText(label).width > width ? label.replace(/.*? · /, "") : label;
  while (text.length > 1 && pen.measureText(text).width > width) text = `${text.slice(0, -2)}…`;
  return text;
}

const isNarrow = (side: number): boolean => side < NARROW * weight();

/** Draws what stays the same through a race. */
function drawFrame(pen: Pen, side: number, network: plan.Network, run: Run): void {
  const size = weight();
  drawMarker(pen, run.look, 6 * size, -11 * size, 4.5 * size);
  pen.font = font(isNarrow(side) ? 11.5 : 13.5, 600);
  pen.textBaseline = "middle";
  pen.fillStyle = colour(run.look);
  pen.fillText(fitted(pen, run.label, side - (isNarrow(side) ? 16 : 16 + SCORE_WIDTH) * size), 16 * size, -11 * size);
  drawRows(pen, side, network);
  pen.strokeStyle = `${theme().contour}80`;
  pen.lineWidth = 1;
  pen.strokeRect(0.5, 0.5, side - 1, side - 1);
}

const painters = { mistakes: drawMistakes, confusion: drawConfusion, scatter: drawScatter };

function drawMoment(panel: Panel, side: number, network: plan.Network, run: Run): void {
  const moment = momentOf(run);
  setText(panel.score, moment ? scoreOf(network, run, moment) : "");
  // A slider leaves most runs as they are.
  const inputs = [moment?.before, moment?.after, moment?.share];
  if (inputs.every((input, i) => input === panel.drawn[i])) return;
  panel.drawn = inputs;
  if (moment && network.kind === "boundary") {
    drawBoundary(panel.canvas, side, moment, run.look);
    return;
  }
  const pixels = Math.round(side * devicePixelRatio);
  const pen = Object.assign(panel.canvas, { width: pixels, height: pixels }).getContext("2d") as Pen;
  pen.scale(pixels / side, pixels / side);
  if (moment) painters[network.kind as keyof typeof painters](pen, side, network, moment, run);
}

/** Returns the grid that has the largest squares. Narrow ones need a line below for their score. */
function gridFor(count: number): { columns: number; side: number; down: number } {
  const size = weight();
  const grids = Array.from({ length: count }, (_, i) => {
    const [columns, rows] = [i + 1, Math.ceil(count / (i + 1))];
    const sideWith = (words: number): number =>
      Math.floor(Math.min((canvas.width - GAP) / columns - GAP, canvas.height / rows - words));
    const words = (isNarrow(sideWith(26 * size)) ? 42 : 26) * size;
    return { columns, side: sideWith(words), down: sideWith(words) + words };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}

/** Makes a panel for each run, and draws its frame. */
function layOut(network: plan.Network, runs: Run[]): void {
  const pen = canvas.begin();
  const { columns, side, down } = gridFor(Math.max(1, runs.length));
  const left = (canvas.width - columns * (side + GAP) + GAP) / 2;
  const top = (canvas.height - Math.ceil(runs.length / columns) * down) / 2 + 24 * weight();
  layout = { side, panels: [] };
  holder.replaceChildren();
  if (!pen || side < 1) return;
  for (const [i, run] of runs.entries()) {
    const [x, y] = [Math.round(left + (i % columns) * (side + GAP)), Math.round(top + Math.floor(i / columns) * down)];
    const panel = { canvas: make("canvas"), score: make("span"), drawn: [] };
    const element = make("div", { className: isNarrow(side) ? "narrow" : "" }, panel.canvas, panel.score);
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${side}px`, height: `${side}px` });
    holder.append(element);
    layout.panels.push(panel);
    pen.save();
    pen.translate(x, y);
    drawFrame(pen, side, network, run);
    pen.restore();
  }
}

function draw(): void {
  const [network, runs] = [shownNetwork(), store.shownRuns];
  if (!network) return;
  setText(key, say(`key.${network.kind}`));
  setAttribute(holder, "aria-label", say("pictures"));
  const sizes = [canvas.width, canvas.height, devicePixelRatio, weight()];
  const inputs = [network, isDark(), String([sizes, runs.map(({ label, look }) => [label, look])])];
  if (inputs.some((input, i) => input !== laidOutFor[i])) layOut(network, runs);
  laidOutFor = inputs;
  for (const [i, panel] of layout.panels.entries()) drawMoment(panel, layout.side, network, runs[i] as Run);
}

export function followPredictions(): void {
  if (!shownNetwork()) return;
  redraw();
  askWhenResting();
}

store.on(["playhead", "theme"], followPredictions);
