// The region on the flat plot.
import type { Pen } from "../core/canvas";
import { find } from "../core/dom";
import { afterFrame } from "../core/frame";
import type { Box } from "../core/link";
import { store } from "../core/store";
import { theme, weight } from "../core/theme";
import type { Panel } from "../plot/panel";
import { plot } from "../plot/plot";
import { currentRegion, drawProjectedStart, type PlaneView, SHADE } from "./drawing";
import { RegionEditor } from "./editor";
import { edgeOf, holds, outlineOf, type Region } from "./geometry";

function viewOf(panel: Panel): PlaneView {
  const { left, top, width, height, visible } = panel;
  return {
    box: visible,
    frame: [left, left + width, top, top + height] as Box,
    pixelSize: 1 / panel.scale,
    pixel: ([x, y]) => [left + panel.x(x), top + panel.y(y)],
    pointAt: ([x, y]) => panel.pointAt(x - left, y - top),
    shows: (point) => holds(visible, point),
  };
}

const editor = new RegionEditor(find("#flat"), () => plot.panels.filter((panel) => !panel.curve).map(viewOf));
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
  // A curve is drawn with its interval.
  if (!region || panel.curve) return;
  pen.save();
  pen.translate(-panel.left, -panel.top);
  drawProjectedStart(pen, view);
  pen.globalCompositeOperation = "destination-over";
  editor.draw(pen, view);
  drawEdgeAndShade(pen, view, region);
  pen.restore();
});

// A question takes the handles away.
store.on("notice", plot.redraw);
plot.redraw();
