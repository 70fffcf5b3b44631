// The region on the flat plot.

import type { Pen } from "../core/canvas";
import { find } from "../core/dom";
import { afterFrame } from "../core/frame";
import type { Box, Point } from "../core/link";
import { store } from "../core/store";
import { theme, weight } from "../core/theme";
import type { Panel } from "../plot/panel";
import { plot } from "../plot/plot";
import { currentRegion, drawProjectedStart, type PlaneView, SHADE } from "./drawing";
import { RegionEditor } from "./editor";
import { edgeOf, holds, outlineOf, type Region } from "./geometry";
import { endHandles } from "./handles";

function viewOf(panel: Panel): PlaneView {
  const { left, top, width, height, visible } = panel;
  const view: PlaneView = {
    box: visible,
    frame: [left, left + width, top, top + height] as Box,
    pixelSize: 1 / panel.scale,
    pixel: (point) => {
      const [x, y] = panel.pixel(point);
      return [left + x, top + y];
    },
    pointAt: ([x, y]) => panel.pointAt(x - left, y - top),
    shows: (point) => holds(visible, point),
  };
  if (!panel.curve) return view;
  const { axis } = store;
  const { allowed, box } = panel.curve;
  // An end beyond what was sampled is out of sight.
  const ends = allowed.map((share) => (share < 0 || share > 1 ? share * Infinity : box[0] + share * (box[1] - box[0])));
  return {
    ...view,
    shows: (point) => point[axis] >= visible[0] && point[axis] <= visible[1],
    ends: (region) => endHandles(region, exactEnds(region, axis) ?? (ends as Point), axis, store.start),
  };
}

/** Returns the interval to all digits, where the region's own numbers give it. */
function exactEnds({ shape, numbers }: Region, axis: 0 | 1): Point | undefined {
  const [centre = 0, radius = 0] = [numbers[axis], numbers[2]];
  if (shape === "box") return numbers.slice(2 * axis, 2 * axis + 2) as Point;
  return shape !== "half" && numbers[1 - axis] === store.start[1 - axis]
    ? [centre - radius, centre + radius]
    : undefined;
}

const editor = new RegionEditor(find("#flat"), () => plot.panels.map(viewOf));
const placeButtons = afterFrame(() => editor.placeButtons());

function drawEdgeAndShade(pen: Pen, view: PlaneView, region: Region): void {
  const outline = outlineOf(region, view.box);
  pen.beginPath();
  let last: unknown;
  for (const [from, to] of edgeOf(outline, view.box)) {
    if (from !== last) pen.moveTo(...view.pixel(from));
    pen.lineTo(...view.pixel(to));
    last = to;
  }
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = 1.4 * weight();
  pen.strokeStyle = pen.fillStyle = theme().ink;
  pen.stroke();

  const [left, right, top, bottom] = view.frame;
  pen.beginPath();
  for (const point of outline) pen.lineTo(...view.pixel(point));
  pen.rect(left, top, right - left, bottom - top);
  pen.globalAlpha = SHADE;
  pen.fill("evenodd");
}

// On the paths' canvas and beneath them, so that a drag does not redraw the contours.
plot.overlays.add((pen, panel) => {
  const [region, view] = [currentRegion(), viewOf(panel)];
  placeButtons();
  if (!region) return;
  pen.save();
  pen.translate(-panel.left, -panel.top);
  drawProjectedStart(pen, view);
  pen.globalCompositeOperation = "destination-over";
  editor.draw(pen, view);
  // A curve is drawn with its interval.
  if (!panel.curve) drawEdgeAndShade(pen, view, region);
  pen.restore();
});

// A question takes the handles away.
store.on("notice", plot.redraw);
plot.redraw();
