import type { Pen } from "../../core/canvas";
import type { Point } from "../../core/link";
import type { plan } from "../../core/protocol";
import { blend, theme, weight } from "../../core/theme";
import { hatch } from "../background";
import type { Panel } from "../panel";

/** Draws the curve. One made for another viewport is drawn at its own coordinates, so it pans and zooms at once. */
export function drawCurve(pen: Pen, panel: Panel, { box, pieces, undefined: gaps, allowed }: plan.Curve): void {
  const { low, high, ink, faint, contour } = theme();
  const x = (share: number): number => panel.x(box[0] + share * (box[1] - box[0]));
  const y = (share: number): number => panel.y(box[2] + share * (box[3] - box[2]));
  const [line, below, missing] = [new Path2D(), new Path2D(), new Path2D()];
  for (const piece of pieces) {
    below.moveTo(x((piece[0] as Point)[0]), panel.height);
    for (const [i, [across, up]] of piece.entries()) {
      line[i ? "lineTo" : "moveTo"](x(across), y(up));
      below.lineTo(x(across), Math.min(y(up), panel.height));
    }
    below.lineTo(x((piece.at(-1) as Point)[0]), panel.height);
  }
  for (const [from, to] of gaps) missing.rect(x(from), 0, x(to) - x(from), panel.height);

  pen.fillStyle = low;
  pen.fillRect(0, 0, panel.width, panel.height);
  pen.fillStyle = `rgb(${blend(low, high, 0.45)})`;
  pen.fill(below);
  pen.fillStyle = pen.strokeStyle = contour;
  pen.fillRect(Math.round(panel.x(0)), 0, 0.75, panel.height);
  pen.fillRect(0, Math.round(panel.y(0)), panel.width, 0.75);
  if (gaps.length) hatch(pen, panel, missing);
  pen.lineJoin = "round";
  pen.lineWidth = 2.5 * weight();
  // Paler than any run, one of which is as dark as ink.
  pen.strokeStyle = `rgb(${blend(faint, high, 0.45)})`;
  pen.stroke(line);

  // An end of the region beyond what was sampled is out of sight.
  for (const [end, edge] of [
    [allowed[0], 0],
    [allowed[1], 1],
  ] as const) {
    if (edge ? end > 1 : end < 0) continue;
    pen.fillStyle = `${ink}33`;
    pen.fillRect(x(end), 0, edge * panel.width - x(end), panel.height);
    pen.fillStyle = ink;
    pen.fillRect(x(end) - weight(), 0, 2 * weight(), panel.height);
  }
}
