// The values on contours.
import { drawText, type Pen } from "../core/canvas";
import { brief } from "../core/format";
import type { Point } from "../core/link";
import type { Scene } from "../core/store";
import { font, theme, weight } from "../core/theme";
import type { ContourMap } from "../net/frames";
import type { Panel } from "./panel";

/** Labels gather near this point of a panel, from its top left, so that they read as a scale. */
const ANCHOR: Point = [0.8, 0.72];

/** Levels are round numbers, so all their digits are few. */
function spell(level: number): string {
  return brief(level, level.toExponential().replace(/e.*|\D/g, "").length);
}

export function drawLevels(pen: Pen, panel: Panel, { box, bands, levels }: ContourMap, { surface }: Scene): void {
  const size = weight();
  const [left, bottom] = [panel.x(box[0]), panel.y(box[2])];
  const [across, up] = [panel.x(box[1]) - left, panel.y(box[3]) - bottom];
  const [margin, apart] = [(panel.width < 500 ? 36 : 54) * size, (panel.width < 500 ? 44 : 52) * size];
  // Paths crowd around a minimum, so labels keep clear of it as of each other.
  const taken = surface.minima.slice(0, 8).map(([x, y]): Point => [panel.x(x), panel.y(y)]);
  pen.font = font(panel.width < 500 ? 9.5 : 11);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [band, rings] of bands.entries()) {
    let best: { cost: number; at: Point; angle: number } | undefined;
    for (const ring of rings) {
      // A ring that small would be hidden by its own label.
      for (let i = 2; i < ring.length - 2 && ring.length > 40; i += 2) {
        const [x, y] = [left + (ring[i] as number) * across, bottom + (ring[i + 1] as number) * up];
        if (x < margin || y < margin / 2 || x > panel.width - margin || y > panel.height - margin * 0.7) continue;
        const cost = Math.hypot(x - ANCHOR[0] * panel.width, (y - ANCHOR[1] * panel.height) / 2);
        if (cost >= (best?.cost ?? Number.POSITIVE_INFINITY)) continue;
        if (taken.some((other) => Math.hypot(other[0] - x, 2 * (other[1] - y)) < apart)) continue;
        const [dx, dy] = [
          (ring[i + 2] as number) - (ring[i - 2] as number),
          (ring[i + 3] as number) - (ring[i - 1] as number),
        ];
        best = { cost, at: [x, y], angle: Math.atan((dy * up) / (dx * across)) };
      }
    }
    if (!best) continue;
    taken.push(best.at);
    pen.save();
    pen.translate(...best.at);
    pen.rotate(best.angle);
    drawText(pen, spell(levels[band] ?? 0), 0, 0, theme().faint);
    pen.restore();
  }
}
