// A picture of the stage as it is, for what the server does not draw.
import { isStaged } from "../controls/tabs";
import { find, findAll, make } from "../core/dom";
import { store } from "../core/store";
import { rasterize } from "./rasterize";

/** Pixels of the picture to each of the page's. */
const SCALE = 2;
const CONTROLS = "#room, .network-bar, #invitation, .plot-tools, .view3d-tools, .messages, .playback, .tool";

/** Returns the names of the runs that the stage shows. */
function runKey(): HTMLElement {
  const isAboutOne = isStaged() && ["step", "tune"].includes(store.link.get("tab"));
  const runs = (isStaged() ? store.shownRuns : store.plottedRuns).filter((run) => !isAboutOne || run === store.focused);
  const entries = runs.map((run) => make("span", {}, find(`#run${run.index}-head .marker`).cloneNode(true), run.label));
  return make("div", { className: "figure-key" }, ...entries);
}

export async function snapshot(): Promise<HTMLCanvasElement> {
  const [stage, names] = [find(".stage"), runKey()];
  names.style.width = `${stage.offsetWidth}px`;
  document.body.append(names);
  const parts = [stage, names, ...findAll(".side #basins, .side .legend")].filter((part) => part.offsetHeight > 0);
  const heights = parts.map((part) => part.offsetHeight - (part === stage ? find(".playback").offsetHeight : 0));
  const margin = 12;
  const [width, height] = [stage.offsetWidth, heights.reduce((sum, one) => sum + one, margin)];
  const canvas = make("canvas", { width: SCALE * width, height: SCALE * height });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = getComputedStyle(find("#share")).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  try {
    let top = 0;
    for (const [i, part] of parts.entries()) {
      pen.setTransform(SCALE, 0, 0, SCALE, (SCALE * (width - part.offsetWidth)) / 2, SCALE * top);
      await rasterize(pen, part, CONTROLS);
      top += heights[i] ?? 0;
    }
  } finally {
    names.remove();
  }
  return canvas;
}
