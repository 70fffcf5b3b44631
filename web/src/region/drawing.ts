// What the flat plot and the 3D view both draw of a region.

import { text } from "../core/boot";
import type { Pen } from "../core/canvas";
import { clamp } from "../core/format";
import type { Box, Point } from "../core/link";
import { store } from "../core/store";
import { textSprite } from "../core/text-sprite";
import { theme, weight } from "../core/theme";
import { drawStart } from "../plot/start";
import { type Region, readRegion } from "./geometry";
import type { Handle } from "./handles";

/** A picture of the plane: one panel of the flat plot, or the 3D view. */
export interface PlaneView {
  /** The part of the plane that it shows. */
  box: Box;
  /** Its left, right, top and bottom in pixels, as a box. */
  frame: Box;
  /** About how much of the plane a pixel covers. */
  pixelSize: number;
  pixel(point: Point): Point;
  pointAt(pixel: Point): Point | undefined;
  /** Reports whether a point is in the picture, and not behind anything. */
  shows(point: Point): boolean;
  /** Set on a curve, where the region is an interval between upright lines. Returns a handle for each. */
  ends?: (region: Region) => Handle[];
}

/** The share of ink in the colours outside the region. */
export const SHADE = 0.17;

/** Returns the region as last edited, or the scene's while the server has yet to judge that. */
export function currentRegion(): Region | undefined {
  const wanted = store.link.get("within");
  return wanted ? (readRegion(wanted) ?? readRegion(store.scene?.link.get("within") ?? "")) : undefined;
}

/** Joins a start outside the region to the point where the runs begin. */
export function drawProjectedStart(pen: Pen, view: PlaneView): void {
  const projected = store.scene?.projectedStart;
  if (!projected || !view.shows(projected)) return;
  const size = weight();
  const [from, to] = [view.pixel(store.start), view.pixel(projected)];
  const length = Math.hypot(from[0] - to[0], from[1] - to[1]);
  const [towardsX, towardsY] = [(from[0] - to[0]) / length, (from[1] - to[1]) / length];
  const along = (pixels: number): Point => [to[0] + towardsX * pixels, to[1] + towardsY * pixels];
  if (!(length > 10 * size)) return;
  pen.beginPath();
  pen.moveTo(...to);
  pen.lineTo(...along(Math.min(length - 10 * size, 4000)));
  pen.setLineDash([2 * size, 4 * size]);
  pen.lineWidth = 1.5 * size;
  pen.strokeStyle = theme().ink;
  pen.stroke();
  drawStart(pen, to, 0.55 * size, false);
  // Above or below the start, whichever the dotted line leaves free.
  const label = textSprite(text("region.outside"), theme().ink, 11.5);
  const [left, right, top, bottom] = view.frame;
  const y = from[1] + (towardsY > 0 ? 20 : -20) * size;
  if (y < top + 8 || y > bottom - 8 || from[0] < left || from[0] > right) return;
  label.draw(pen, clamp(from[0], left + label.width / 2 + 4, right - label.width / 2 - 4), y);
}

export function drawHandle(pen: Pen, [x, y]: Point, round: boolean): void {
  const reach = 4 * weight();
  pen.beginPath();
  if (round) pen.arc(x, y, 1.2 * reach, 0, 2 * Math.PI);
  else pen.rect(x - reach, y - reach, 2 * reach, 2 * reach);
  pen.fillStyle = theme().paper;
  pen.fill();
  pen.lineWidth = 1.25 * weight();
  pen.strokeStyle = theme().ink;
  pen.stroke();
}
